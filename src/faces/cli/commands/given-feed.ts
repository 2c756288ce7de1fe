import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Failure } from '../../../domain/errors.ts';
import { FEED_START, looksLikeFeed } from '../../../intake/formats.ts';
import type { Terminal } from '../terminal.ts';

const isAddress = (name: string) => /^https?:\/\//i.test(name);

const PIPE = 'standard input';

/** What is piped in, if "-" is named. A pipe can be read only once, and it may hold a feed or rows. */
export async function readPipe(names: string[], terminal: Terminal): Promise<Buffer | undefined> {
  if (!names.includes('-') || !terminal.stdin || terminal.stdin.isTTY) return undefined;
  const { readBytes } = await import('../../../intake/input-text.ts');
  return readBytes(PIPE, terminal.stdin);
}

/** The feed that `import` was given, by its address, as a file or piped in. It is nothing if these are not feeds. */
export async function givenFeed(names: string[], cwd: string, piped?: Buffer) {
  const feeds = [];
  for (const name of names) {
    const feed = isAddress(name) ? { from: name } : await savedFeed(name, cwd, piped);
    if (feed) feeds.push(feed);
  }
  if (feeds.length > 0 && names.length > 1)
    throw new Failure('usage', 'Import a feed by itself, one at a time.');
  return feeds[0];
}

async function savedFeed(name: string, cwd: string, piped?: Buffer) {
  if (name === '-') return piped && looksLikeFeed(piped) ? { from: PIPE, bytes: piped } : undefined;
  const { readBytes } = await import('../../../intake/input-text.ts');
  const path = resolve(cwd, name);
  if (/\.mdx?$/i.test(name) || !(await stat(path).catch(() => undefined))?.isFile()) return undefined;
  const start = await buffer(createReadStream(path, { end: FEED_START })).catch(() => Buffer.alloc(0));
  return looksLikeFeed(start)
    ? { from: name, bytes: await readBytes(name, createReadStream(path)) }
    : undefined;
}
