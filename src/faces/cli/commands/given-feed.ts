import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { Failure } from '../../../domain/errors.ts';
import { FEED_START, looksLikeFeed } from '../../../intake/formats.ts';
import type { Terminal } from '../terminal.ts';

const isAddress = (name: string) => /^https?:\/\//i.test(name);

/** The feed that `import` was given, by its address, as a file or piped in. It is nothing if these are not feeds. */
export async function givenFeed(names: string[], terminal: Terminal) {
  const feeds = [];
  for (const name of names) {
    const feed = isAddress(name) ? { from: name } : await savedFeed(name, terminal);
    if (feed) feeds.push(feed);
  }
  if (feeds.length > 0 && names.length > 1)
    throw new Failure('usage', 'Import a feed by itself, one at a time.');
  return feeds[0];
}

async function savedFeed(name: string, terminal: Terminal) {
  const { readBytes } = await import('../../../intake/input-text.ts');
  if (name === '-' && terminal.stdin && !terminal.stdin.isTTY) {
    const from = 'standard input';
    const bytes = await readBytes(from, terminal.stdin);
    // A pipe can be read only once, and these may be rows after all.
    terminal.stdin = Readable.from([bytes]);
    return looksLikeFeed(bytes) ? { from, bytes } : undefined;
  }
  const path = resolve(terminal.cwd, name);
  if (/\.mdx?$/i.test(name) || !(await stat(path).catch(() => undefined))?.isFile()) return undefined;
  const start = await buffer(createReadStream(path, { end: FEED_START })).catch(() => Buffer.alloc(0));
  return looksLikeFeed(start)
    ? { from: name, bytes: await readBytes(name, createReadStream(path)) }
    : undefined;
}
