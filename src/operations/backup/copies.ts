import { createHash } from 'node:crypto';
import { sha256 } from '../../domain/checksum.ts';
import type { Problem } from '../../domain/errors.ts';
import type { Item } from '../../domain/items/item.ts';
import type { Blobs } from '../../domain/ports.ts';
import type { ExportRecord } from './records.ts';

// The stored files that items name. An image or a file is one line. A video is a line and then its parts, so that
// neither an export nor a restore holds more of it than one part.

const PART_BYTES = 48 * 1024;

type Owner = Pick<Item, 'id' | 'images' | 'content'>;

type Copy = { type: 'image' | 'file' | 'video'; hash: string };

function copiesOf({ images = {}, content }: Owner): Copy[] {
  const ofPictures = Object.values(images).flatMap(
    ({ hash, original, mimeType, size, captions = {} }): Copy[] => [
      ...(mimeType.startsWith('image/') ? [{ type: 'image', hash } as const] : []),
      ...(size === undefined ? [] : [{ type: 'video', hash: original } as const]),
      ...Object.values(captions).map((hash) => ({ type: 'file', hash }) as const),
    ],
  );
  return [
    ...ofPictures,
    ...(content.markdown?.files ?? []).map(({ hash }) => ({ type: 'file', hash }) as const),
  ];
}

/** Gives the records of each item's copies that no earlier item had, and warns of those that are lost. */
export function copyRecords(blobs: Blobs, warnings: Problem[]) {
  const seen = new Set<string>();
  return async function* (item: Owner): AsyncGenerator<ExportRecord> {
    for (const { type, hash } of copiesOf(item)) {
      if (seen.has(hash)) continue;
      seen.add(hash);
      const isWhole = yield* type === 'video' ? videoRecords(blobs, hash) : smallRecord(blobs, type, hash);
      const message = `The copy of its ${type} ${hash} is missing or damaged, and is left out.`;
      if (!isWhole) warnings.push({ code: `${type}_lost`, itemId: item.id, message });
    }
  };
}

async function* smallRecord(
  blobs: Blobs,
  type: 'image' | 'file',
  hash: string,
): AsyncGenerator<ExportRecord, boolean> {
  const bytes = await blobs.get(hash);
  if (!bytes || sha256(bytes) !== hash) return false;
  yield { type, hash, base64: Buffer.from(bytes).toString('base64') };
  return true;
}

/** It is read twice, since one damaged video that had been written would have the whole export refused. */
async function* videoRecords(blobs: Blobs, hash: string): AsyncGenerator<ExportRecord, boolean> {
  const digest = createHash('sha256');
  for await (const chunk of (await blobs.read(hash))?.chunks ?? []) digest.update(chunk);
  const file = digest.digest('hex') === hash && (await blobs.read(hash));
  if (!file) return false;
  yield { type: 'video', hash, size: file.size };
  for await (const chunk of file.chunks) {
    for (let at = 0; at < chunk.length; at += PART_BYTES)
      yield { type: 'part', base64: Buffer.from(chunk.subarray(at, at + PART_BYTES)).toString('base64') };
  }
  return true;
}

/** Follows the records of a file, and gives a sentence at the first that leaves a video less than whole. */
export function videoChecker(): (record: ExportRecord) => string | undefined {
  let open: { hash: string; left: number; digest: ReturnType<typeof createHash> } | undefined;
  return (record) => {
    if (record.type !== 'part') {
      if (open) return 'The video before this line is not whole.';
      if (record.type === 'video')
        open = { hash: record.hash, left: record.size, digest: createHash('sha256') };
      return undefined;
    }
    if (!open) return 'This is a part of no video.';
    const bytes = Buffer.from(record.base64, 'base64');
    open.digest.update(bytes);
    open.left -= bytes.length;
    if (open.left > 0) return undefined;
    const isRight = open.left === 0 && open.digest.digest('hex') === open.hash;
    open = undefined;
    return isRight ? undefined : 'The video that ends here does not match its hash.';
  };
}

/** The bytes of the video whose line was read last. */
export async function* partsOf(records: AsyncIterator<ExportRecord>, size: number, onPart: () => void) {
  for (let left = size; left > 0; ) {
    const { done, value } = await records.next();
    if (done || value.type !== 'part') return;
    const bytes = Buffer.from(value.base64, 'base64');
    left -= bytes.length;
    onPart();
    yield bytes;
  }
}
