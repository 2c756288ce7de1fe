// Apart from the readers, so that the command line can name these without loading them.

export const FORMATS = ['jsonl', 'json', 'csv', 'tsv', 'xlsx', 'markdown'] as const;
export type Format = (typeof FORMATS)[number];

export const DATE_ORDERS = ['dmy', 'mdy'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** How many bytes of a file show whether it is a feed. */
export const FEED_START = 4096;

/** A web page counts, since it was surely meant as a feed, and may name the one that was. */
export function looksLikeFeed(bytes: Buffer): boolean {
  // What is looked for is ASCII, which in UTF-16 has a NUL beside each letter.
  const start = bytes.toString('latin1', 0, FEED_START).replace(/[\0\x80-\xff]/g, '');
  if (/^\s*</.test(start)) return /<(\w+:)?(rss|feed|RDF|html|!doctype html)[\s>]/i.test(start);
  return /^\s*\{/.test(start) && /"version"\s*:\s*"[^"]*jsonfeed\.org/.test(start);
}
