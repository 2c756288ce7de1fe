import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Blobs } from '../../domain/ports.ts';

export const folderBlobs = (folder: string): Blobs => ({
  async put(hash, bytes) {
    const scratch = join(folder, `.${randomUUID()}`);
    await mkdir(folder, { recursive: true });
    await writeFile(scratch, bytes, { flush: true });
    await rename(scratch, join(folder, hash));
  },
  get: async (hash) => (existsSync(join(folder, hash)) ? readFile(join(folder, hash)) : undefined),
});
