import { createHash, randomUUID } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import writeFileAtomic from 'write-file-atomic';
import type { Blobs } from '../../domain/ports.ts';
import { openVideoFile } from '../../media/image-file.ts';

export const folderBlobs = (folder: string): Blobs => ({
  async put(hash, bytes) {
    await mkdir(folder, { recursive: true });
    await writeFileAtomic(join(folder, hash), Buffer.from(bytes));
  },
  get: async (hash) => (existsSync(join(folder, hash)) ? readFile(join(folder, hash)) : undefined),
  async write(hash, { chunks }) {
    await mkdir(folder, { recursive: true });
    const scratch = join(folder, `.${randomUUID()}.tmp`);
    try {
      await pipeline(checked(chunks, hash), createWriteStream(scratch, { flush: true }));
      await rename(scratch, join(folder, hash));
    } finally {
      await rm(scratch, { force: true });
    }
  },
  read: async (hash) => (existsSync(join(folder, hash)) ? openVideoFile(join(folder, hash)) : undefined),
});

async function* checked(chunks: AsyncIterable<Uint8Array>, hash: string) {
  const digest = createHash('sha256');
  for await (const chunk of chunks) {
    digest.update(chunk);
    yield chunk;
  }
  if (digest.digest('hex') !== hash) throw new Error('it changed while it was being copied');
}
