import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { Failure } from '../../domain/errors.ts';
import { EXPORT_TYPE } from './records.ts';

/** Only the first bytes are read, since some other file may be one enormous line. */
export async function kindOf(path: string): Promise<'absent' | 'not-a-file' | 'foreign' | 'export'> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats) return 'absent';
  if (!stats.isFile()) return 'not-a-file';
  const start = await text(createReadStream(path, { end: 99 }));
  return start.replace(/\s/g, '').startsWith(`{"type":"${EXPORT_TYPE}"`) ? 'export' : 'foreign';
}

/** The file takes its name only once every line is on the disk, and only its owner can read it. */
export async function writeWhole(path: string, lines: AsyncIterable<string>): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const folder = dirname(target);
  if (!(await stat(folder).catch(() => undefined))?.isDirectory()) {
    throw new Failure('usage', `There is no folder ${folder}. Make it first.`);
  }
  const scratch = join(folder, `.slotline-export-${randomUUID()}.tmp`);
  try {
    await pipeline(lines, createWriteStream(scratch, { flags: 'wx', mode: 0o600, flush: true }));
    await rename(scratch, target);
  } finally {
    await rm(scratch, { force: true });
  }
}

/** Reads no further ahead than it must. `readline` holds a thousand lines, which of a video come to much. */
export async function* linesOf(path: string): AsyncGenerator<string> {
  let begun = '';
  for await (const chunk of createReadStream(path, 'utf8')) {
    const [rest = '', ...lines]: string[] = chunk.split('\n');
    begun += rest;
    for (const line of lines) {
      yield begun;
      begun = line;
    }
  }
  if (begun) yield begun;
}
