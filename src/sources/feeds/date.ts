import { DAY, type Instant } from '../../domain/time.ts';
import { readStamp } from '../page-date/spellings.ts';

/** A time with an offset, or with one of RFC 822's zones. `Date.parse` reads any other in this machine's zone. */
const ZONED = /\d:\d\d(\.\d+)? ?([AP]M )?(Z|UTC?|GMT|[ECMP][SD]T|(GMT ?)?[+-]\d\d:?\d\d)( \(\w+\))?$/i;
const TIME = /(?<!\d)(\d\d?):(\d\d)(?::(\d\d))?(?:\.\d+)? ?([AP]M)? ?([A-Z]{3,4}$)?/i;
const HOURS_AHEAD: Record<string, number> = {
  BST: 1,
  CET: 1,
  CEST: 2,
  EET: 2,
  EEST: 3,
  JST: 9,
  AEST: 10,
  AEDT: 11,
};

/** The date of an entry, as feeds really write it. A time whose zone is unknown is taken for UTC. */
export function entryDate(written = ''): Instant | undefined {
  const text = written.trim().slice(0, 100);
  const at = (ZONED.test(text) && Date.parse(text)) || looseDate(text);
  // Generators write the year 1, or 1970, for an entry that has no date.
  return at && at > DAY && !/(^| )0001\b/.test(text) ? at : undefined;
}

function looseDate(text: string): Instant | undefined {
  const spelled = readStamp(text);
  if (!spelled || spelled.at) return spelled?.at;
  const [, hours = 0, minutes = 0, seconds = 0, half, zone = ''] = TIME.exec(text) ?? [];
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  return new Date(spelled.date).setUTCHours(
    hour - (HOURS_AHEAD[zone] ?? 0),
    Number(minutes),
    Number(seconds),
  );
}
