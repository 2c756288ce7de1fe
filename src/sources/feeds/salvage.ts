import type { FeedEntry } from '../../domain/feeds/feed.ts';
import { entriesOf } from './entries.ts';
import { textOfHtml } from './text.ts';

const ENTRY_START = /(?=<(?:item|entry)[\s>])/;
/** A search for broken entries may parse this many times the feed, and a little more for a short one. */
const EFFORT = { times: 4, extra: 1_000_000 };

/**
 * A feed's entries, or nothing if it is no feed. A stray "<" in one entry makes the parser refuse a whole feed, or
 * lose the entries after it. So a feed that gives too few is halved until each fault is alone.
 */
export function salvagedEntries(text: string, url: string | undefined): FeedEntry[] | undefined {
  const parse = (xml: string) => {
    try {
      return entriesOf(xml, url);
    } catch {
      return undefined;
    }
  };
  const whole = parse(text);
  const live = without('<!--', '-->', text);
  if (whole && whole.length >= without('<![CDATA[', ']]>', live).split(ENTRY_START).length - 1) return whole;
  const [head = '', ...pieces] = live.split(ENTRY_START);
  const [last = '', tail] = pieces.pop()?.split(/(?<=<\/(?:item|entry)>)/) ?? [];
  pieces.push(last);
  // With no tail it was cut short, and the next read may have it whole.
  if (tail === undefined) return whole;

  let effortLeft = EFFORT.times * text.length + EFFORT.extra;
  function entriesIn(some: string[]): FeedEntry[] {
    if (effortLeft < 0) return [];
    const xml = head + some.join('') + tail;
    effortLeft -= xml.length;
    const entries = parse(xml);
    if (entries?.length === some.length) return entries;
    // It has no link, and so is left out by name.
    if (some.length === 1) return [{ title: textOfHtml(some[0]), summary: '', tags: [] }];
    const half = some.length >> 1;
    return [...entriesIn(some.slice(0, half)), ...entriesIn(some.slice(half))];
  }
  const salvaged = entriesIn(pieces);
  const linked = (entries: FeedEntry[] = []) => entries.filter(({ link }) => link).length;
  return effortLeft >= 0 && linked(salvaged) > linked(whole) ? salvaged : whole;
}

function without(open: string, close: string, text: string): string {
  const [first, ...rest] = text.split(open);
  const after = (part: string) =>
    part.includes(close) ? part.slice(part.indexOf(close) + close.length) : part;
  return first + rest.map(after).join('');
}
