import { type Item, isPending } from '../../domain/items/item.ts';
import { mayMove } from '../../domain/items/video.ts';
import type { Instant } from '../../domain/time.ts';
import type { Key } from '../engine/port.ts';
import { prefixed, type Transaction } from '../engine/transaction.ts';
import { bumpRevision } from './channels.ts';

/** Lists the pending items that have a video or a GIF, so that a channel with none costs the keeper one read. */
export const VIDEOS = { table: 'queue', pk: 'videos' } as const;

const listedKey = ({ channel, id }: Item): Key => ({ ...VIDEOS, sk: `${channel}#${id}` });

/** How far the clip of one post has got at its destination. */
export interface Upload {
  /** A checksum of the clip and the place. An upload counts for nothing once either changes. */
  of: string;
  state: 'uploading' | 'waiting' | 'ready' | 'refused';
  /** When it was first tried, and when the latest try began. */
  since: Instant;
  startedAt: Instant;
  /** Until then, some process is known to be sending the bytes. */
  busyUntil?: Instant;
  ticket?: unknown;
  reason?: string;
  /** Set once a person has been told of its trouble. */
  warned?: true;
}

/** By the place of each post in its thread. */
type Uploads = Record<number, Upload>;

const uploadsKey = ({ id }: Item): Key => ({ table: 'queue', pk: `item#${id}`, sk: 'uploads' });

const isListed = (item: Item): boolean => isPending(item) && mayMove(item);

export function listVideo(tx: Transaction, item: Item): void {
  if (isListed(item)) tx.overwrite(listedKey(item), {});
}

/** An item that is held and released starts afresh, so a video that was refused is tried again. */
export function unlistVideo(tx: Transaction, before: Item, after: Item): void {
  if (!isListed(before)) return;
  tx.delete(listedKey(before));
  if (!isListed(after)) tx.delete(uploadsKey(before));
}

export const hasVideos = async (tx: Transaction, channel: string): Promise<boolean> =>
  (await tx.query({ ...VIDEOS, ...prefixed(`${channel}#`), limit: 1 })).length > 0;

export const readUploads = async (tx: Transaction, item: Item): Promise<Uploads> =>
  (await tx.get<Uploads>(uploadsKey(item))) ?? {};

const troubleOf = (upload?: Upload) => upload?.warned && `${upload.state} ${upload.reason}`;

/** It writes nothing for an item that has left the queue meanwhile, since nothing would remove the row. */
export async function saveUpload(tx: Transaction, item: Item, post: number, upload: Upload): Promise<void> {
  if (!(await tx.get(listedKey(item)))) return;
  tx.guard(listedKey(item));
  const uploads = await readUploads(tx, item);
  tx.put(uploadsKey(item), { ...uploads, [post]: upload });
  if (troubleOf(upload) !== troubleOf(uploads[post])) bumpRevision(tx, item.channel);
}
