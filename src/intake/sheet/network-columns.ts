import { networkKey, networksOf } from '../networks.ts';
import type { Column } from './columns.ts';

const ELSEWHERE =
  /^(facebook|twitter|x$|linkedin|gbp|google(my)?business|instagram|pinterest|tiktok|youtube|threads)/;

/** Whether a column is named for a network, as "Bluesky" and "TikTok disable duet" are, and the rest of its key. */
export function aboutNetwork(
  { key }: Column,
  wanted: string[],
): { network?: 'wanted' | 'other'; rest?: string } {
  const plain = networkKey(key).replace(/^post(to|on)/, '');
  const startOf = (names: string[]) => names.map(networkKey).find((name) => plain.startsWith(name));
  const own = startOf(wanted);
  const start = own ?? startOf(networksOf()) ?? ELSEWHERE.exec(plain)?.[0];
  return start ? { network: own ? 'wanted' : 'other', rest: plain.slice(start.length) } : {};
}
