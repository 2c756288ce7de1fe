import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import type { Streamed } from '../domain/ports.ts';

export const MAX_IMAGE_BYTES = 50_000_000;
export const MAX_VIDEO_BYTES = 300_000_000;

async function sizeOf(path: string): Promise<number> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile()) throw new Error(`there is no file at ${path}`);
  return stats.size;
}

export async function readImageFile(path: string): Promise<Uint8Array> {
  if ((await sizeOf(path)) > MAX_IMAGE_BYTES) throw new Error('it is over 50 MB');
  return readFile(path);
}

export const openVideoFile = async (path: string): Promise<Streamed> => ({
  size: await sizeOf(path),
  chunks: { [Symbol.asyncIterator]: () => createReadStream(path)[Symbol.asyncIterator]() },
});
