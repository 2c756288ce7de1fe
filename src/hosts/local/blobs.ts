import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { Blobs } from '../../domain/ports.ts';

export const folderBlobs = (folder: string): Blobs => ({
  async put(hash, bytes) {
    await mkdir(folder, { recursive: true });
    await writeFileAtomic(join(folder, hash), Buffer.from(bytes));
  },
  get: async (hash) => (existsSync(join(folder, hash)) ? readFile(join(folder, hash)) : undefined),
});
