import { createHash } from 'node:crypto';
import { canonicalSource } from '../text/canonical-url.ts';
import type { FeedEntry } from './feed.ts';

// An entry is known by several short hashes, and is not new if any one of them has been seen. Its id and its link
// survive an edit. Any two of its path, title and date survive a move to another domain or other software.

const HASH_LENGTH = 8;

/** Only so many of a feed's newest entries are looked at, and twice as many are remembered. They fit in one row. */
export const ENTRIES_READ = 2000;
const REMEMBERED = 2 * ENTRIES_READ;

/** The entries that a feed has had, the latest first. Each is its hashes, run together. */
export type Seen = string[];

const hash = (...parts: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('base64url').slice(0, HASH_LENGTH);

const titleOf = ({ title, summary }: FeedEntry): string => (title || summary).toLowerCase();

const titleHash = (entry: FeedEntry): string => hash('title', titleOf(entry));

function hashesOf(entry: FeedEntry): string[] {
  const link = entry.link && canonicalSource(entry.link);
  const path = link?.replace(/^[^/?#]*/, '');
  const title = titleOf(entry);
  const ways = [
    ['link', link],
    ['id', entry.id],
    ['path and title', path, title],
    ['path and date', path, entry.at],
    ['title and date', title, entry.at],
  ];
  const hashes = ways.filter((parts) => parts.every(Boolean)).map((parts) => hash(...parts));
  return hashes.length > 0 ? hashes : [hash('title alone', title)];
}

/** Which of a feed's entries are new, and what there is to remember once they have been dealt with. */
export function sortOut(entries: FeedEntry[], seen: Seen): { unseen: FeedEntry[]; seen: Seen } {
  const known = new Set(seen.flatMap((line) => line.match(new RegExp(`.{${HASH_LENGTH}}`, 'g')) ?? []));
  const lines: Seen = [];
  const unknown = entries.filter((entry) => {
    const hashes = hashesOf(entry);
    lines.push([...hashes, titleHash(entry)].join(''));
    return !hashes.some((each) => known.has(each));
  });
  // A title alone proves nothing, since "Weekly notes" comes every week. But when most of a feed is old titles
  // under new addresses and dates, the site has been rebuilt.
  const oldTitles = new Set(unknown.map(titleHash).filter((each) => known.has(each)));
  const isRebuilt = oldTitles.size > 1 && 2 * oldTitles.size >= entries.length;
  return {
    unseen: unknown.filter((entry) => !isRebuilt || !oldTitles.has(titleHash(entry))),
    seen: merged(lines, seen),
  };
}

/** An entry that is in both is kept once, so one that changes at every read pushes out no other. */
export function merged(later: Seen, earlier: Seen): Seen {
  const firstHash = (line: string) => line.slice(0, HASH_LENGTH);
  const replaced = new Set(later.map(firstHash));
  return [...later, ...earlier.filter((line) => !replaced.has(firstHash(line)))].slice(0, REMEMBERED);
}
