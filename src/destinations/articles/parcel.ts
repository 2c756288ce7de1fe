import { posix } from 'node:path';
import { sha256 } from '../../domain/checksum.ts';
import { messageOf } from '../../domain/errors.ts';
import type { Item } from '../../domain/items/item.ts';
import type { CarriedFile } from '../../domain/items/markdown.ts';
import type { Blobs } from '../../domain/ports.ts';
import { withOffset } from '../../domain/schedule/local-time.ts';
import type { Instant } from '../../domain/time.ts';
import { unavailable } from '../keyed.ts';
import type { PreviewSection } from '../kind.ts';
import type { Rejected, Unavailable } from '../port.ts';
import { type ArticleSettings, nameFromId, pathOf } from './naming.ts';
import { stamped } from './stamp.ts';
import { bodyOf, frontMatterOf } from './text.ts';

/** An article as it goes out. Every path is from the destination's own folder. */
export interface Parcel {
  path: string;
  text: string;
  files: CarriedFile[];
}

/** A parcel, or just its text if it is a lone file that is named for its id. */
export type ArticlePayload = Parcel | string;

const BOM = '\ufeff';

/** All of the file that comes before its body, if it is sent at `time`. */
export function headOf(item: Item, { stampDate }: ArticleSettings, time: string): string {
  const frontMatter = frontMatterOf(item);
  return (
    (item.content.markdown?.bom ? BOM : '') +
    (stampDate ? stamped(frontMatter, stampDate, time) : frontMatter)
  );
}

/** The time of a send, in the channel's zone. It is slow to work out, so it is left empty if no setting shows it. */
export const sendTimeFor = (settings: ArticleSettings, at: Instant, timezone: string): string =>
  settings.fileName || settings.stampDate ? withOffset(at, timezone) : '';

/** `time` is the send's, in the channel's zone. */
export function parcelAt(item: Item, settings: ArticleSettings, time: string): Parcel {
  const path = pathOf(item, settings, time);
  const files = (item.content.markdown?.files ?? []).map((file) => ({
    ...file,
    path: posix.join(posix.dirname(path), file.path),
  }));
  return { path, text: headOf(item, settings, time) + bodyOf(item), files };
}

export const composer =
  (settings: ArticleSettings) =>
  (item: Item, _: unknown, at: Instant, timezone: string): ArticlePayload => {
    const parcel = parcelAt(item, settings, sendTimeFor(settings, at, timezone));
    return parcel.files.length === 0 && parcel.path === nameFromId(item) ? parcel.text : parcel;
  };

export const parcelIn = (item: Item, payload: ArticlePayload): Parcel =>
  typeof payload === 'string' ? { path: nameFromId(item), text: payload, files: [] } : payload;

export function describeArticle(payload: ArticlePayload): PreviewSection[] {
  if (typeof payload === 'string') return [{ text: payload.trimEnd() }];
  const carried = payload.files.map(({ path, size }): [string, string] => [
    'with',
    `${path} (${size.toLocaleString('en')} bytes)`,
  ]);
  return [{ text: payload.text.trimEnd(), details: [['file', payload.path], ...carried] }];
}

/** Whether a text at the destination is the item's file, whenever it was sent. */
export function isFileOf(item: Item, settings: ArticleSettings, text: string): boolean {
  const times = settings.stampDate ? text.match(/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[+-]\d\d:\d\d/g) : [];
  const body = bodyOf(item);
  const heads = [headOf(item, {}, ''), ...[...new Set(times)].map((time) => headOf(item, settings, time))];
  return heads.some((head) => text === head + body);
}

export const inTheWay = (where: string): Rejected => ({
  kind: 'rejected',
  reason: `${where}, with other content. Move it, then release the item.`,
});

/** The copy that intake stored. */
export async function bytesOf(
  { path, hash }: CarriedFile,
  blobs: Pick<Blobs, 'get'> | undefined,
): Promise<Buffer | Rejected | Unavailable> {
  try {
    const bytes = await blobs?.get(hash);
    if (bytes && sha256(bytes) === hash) return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    return {
      kind: 'rejected',
      reason: `The stored copy of ${path} is missing or damaged. Restore it from an export.`,
    };
  } catch (error) {
    return unavailable('destination_down', `Could not read the stored copy of ${path}: ${messageOf(error)}`);
  }
}

/** The copies of all the files, by their hashes. */
export async function bytesOfAll(files: CarriedFile[], blobs: Pick<Blobs, 'get'> | undefined) {
  const copies = new Map<string, Buffer>();
  for (const [file, bytes] of await Promise.all(
    files.map(async (file) => [file, await bytesOf(file, blobs)] as const),
  )) {
    if ('kind' in bytes) return bytes;
    copies.set(file.hash, bytes);
  }
  return copies;
}
