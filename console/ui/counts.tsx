import type { Item } from '../data/api.ts';
import { Icon, type IconName } from './icon.tsx';

const KINDS = [
  ['likes', 'Likes', 'heart'],
  ['reposts', 'Reposts', 'swap'],
  ['replies', 'Replies', 'reply'],
  ['quotes', 'Quotes', 'quote'],
] as const satisfies [string, string, IconName][];

/** A post's engagement. A count that its network does not give is left out, and never drawn as 0. */
export const Counts = (counts: NonNullable<Item['engagement']>) => (
  <span class="counts">
    {KINDS.map(
      ([kind, label, icon]) =>
        counts[kind] !== null && (
          <span key={kind} title={label}>
            <Icon name={icon} />
            <span class="unseen">{label} </span>
            {counts[kind].toLocaleString('en')}
          </span>
        ),
    )}
  </span>
);
