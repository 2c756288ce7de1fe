import type { StoredImage } from '../../src/domain/items/post.ts';
import type { OPERATIONS } from '../../src/operations/list.ts';
import type { upload } from '../../src/operations/stock-files/upload.ts';
import type { Scope } from '../../src/store/rows/tokens.ts';
import { request } from './http.ts';
import { shrunk } from './shrink.ts';
import { readJson } from './unchanged.ts';

// Only types come from the operations, so a change to one of them fails the console's type check.
type Operations = typeof OPERATIONS & {
  'post-now': typeof OPERATIONS.postNow;
  'read-feeds': typeof OPERATIONS.readFeeds;
  upload: typeof upload;
};

type Query =
  'card' | 'needs' | 'show' | 'channels' | 'feeds' | 'forecast' | 'queue' | 'report' | 'slots' | 'trail';
export type Command =
  | 'add'
  | 'approve'
  | 'cancel'
  | 'edit'
  | 'hold'
  | 'move'
  | 'pause'
  | 'post-now'
  | 'read-feeds'
  | 'release'
  | 'resolve'
  | 'resume'
  | 'unpublish'
  | 'upload';

/** Over HTTP, `add` takes its rows bare, and `upload` its bytes as the body. */
export type Input<Name extends Query | Command> = Name extends 'add'
  ? Omit<Parameters<Operations['add']>[1], 'rows'> & { rows: object[] }
  : Name extends 'upload'
    ? Omit<Parameters<Operations['upload']>[1], 'bytes'> & { bytes: Blob }
    : Parameters<Operations[Name]>[1];
export type Result<Name extends Query | Command> = Awaited<ReturnType<Operations[Name]>>;

export type Overview = Result<'channels'> & { scopes: Scope[] };
export type Channel = Overview['channels'][number];
/** Only `queue` and `show` give an item's counts. */
export type Item = Omit<Listed, 'engagement'> & Partial<Pick<Listed, 'engagement'>>;
type Listed = Result<'queue'>['items'][number];
export type Slot = Result<'slots'>['slots'][number];
export type TrailEvent = Result<'trail'>['events'][number];
export type Need = Result<'needs'>['needs'][number];
export type Forecast = Result<'forecast'>;

type Paging = { limit?: number; offset?: number };
type Paged = { total: number; nextOffset: number | null };

/** Small enough for a Lambda's answer. */
const PAGE_SIZE = 2500;

const queryOf = (input: object) =>
  new URLSearchParams(
    Object.entries(input).flatMap(([key, value]) => [value ?? []].flat().map((each) => [key, String(each)])),
  );

export const read = <Name extends Query>(name: Name, input: Input<Name>): Promise<Result<Name>> =>
  readJson(`${name}?${queryOf(input)}`);

const post = async (name: string, input: unknown) =>
  (await request(name, new Blob([JSON.stringify(input)], { type: 'application/json' }))).json();

const postBytes = async (name: string, { bytes, ...options }: { bytes: Blob }) =>
  (
    await request(`${name}?${queryOf(options)}`, new Blob([bytes], { type: 'application/octet-stream' }))
  ).json();

export const write = <Name extends Command>(name: Name, input: Input<Name>): Promise<Result<Name>> =>
  name === 'upload' ? postBytes(name, input as Input<'upload'>) : post(name, input);

export const readHeadlines = (ids: string[]): ReturnType<Operations['headlines']> =>
  post('headlines', { ids });

async function readPages<Name extends 'queue' | 'slots'>(name: Name, input: Input<Name>, most: number) {
  const pages: (Result<Name> & Paged)[] = [];
  for (let offset: number | null = 0; offset !== null && offset < most; ) {
    const paging: Paging = { offset, limit: Math.min(PAGE_SIZE, most - offset) };
    const page = (await read(name, { ...input, ...paging })) as Result<Name> & Paged;
    pages.push(page);
    offset = page.nextOffset;
  }
  return pages;
}

export async function readQueue(input: Input<'queue'>, most: number) {
  const pages = await readPages('queue', input, most);
  return { items: pages.flatMap(({ items }) => items), total: pages[0]?.total ?? 0 };
}

export const readSlots = async (input: Input<'slots'>): Promise<Slot[]> =>
  (await readPages('slots', input, Number.POSITIVE_INFINITY)).flatMap(({ slots }) => slots);

export const readOverview = () => read('channels', {}) as Promise<Overview>;

export const uploadImage = async (file: Blob): Promise<StoredImage> =>
  (await request('images', await shrunk(file))).json();

export const readImage = async (hash: string): Promise<Blob> => (await request(`images/${hash}`)).blob();
