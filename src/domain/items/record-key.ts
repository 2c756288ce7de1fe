import { sha256 } from '../checksum.ts';
import type { Instant } from '../time.ts';
import type { Item } from './item.ts';

export const TID_DIGITS = '234567abcdefghijklmnopqrstuvwxyz';

const encode = (value: number, length: number): string =>
  [...value.toString(32).padStart(length, '0')]
    .map((digit) => TID_DIGITS[Number.parseInt(digit, 32)])
    .join('');

const decode = (text: string): number =>
  [...text].reduce((sum, digit) => sum * 32 + TID_DIGITS.indexOf(digit), 0);

const hash = (text: string): number => Number.parseInt(sha256(text).slice(0, 8), 16);

/**
 * The key of a later occurrence, which depends only on its id and on the first one's key. So one that is made again,
 * after a restore from an older export, is known at the destination. It lies up to 200 days before the first.
 */
export function derivedRecordKey(id: string, first: string): string {
  const ofId = hash(id);
  const micros = decode(first.slice(0, 11)) - 1 - (ofId * 4096 + (hash(`${id} `) % 4096));
  return encode(Math.abs(micros), 11) + encode(ofId % 1024, 2);
}

/**
 * A TID, the record key that Bluesky wants: eleven digits of microseconds and two that tell writers apart.
 * It sorts after `previous`, so a channel never repeats a key even if the clock stands still or goes back.
 * Each channel's clock runs behind by its own amount, up to 71 minutes, so two that share an account and are
 * filled by one import do not count through the same microseconds.
 */
export function nextRecordKey(
  { id, channel }: Pick<Item, 'id' | 'channel'>,
  now: Instant,
  previous = '',
): string {
  const micros = Math.max(now * 1000 - hash(channel), decode(previous.slice(0, 11)) + 1);
  return encode(micros, 11) + encode(hash(id) % 1024, 2);
}
