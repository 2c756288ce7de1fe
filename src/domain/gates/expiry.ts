import type { Item } from '../items/item.ts';
import { isResting } from '../recurring/evergreen.ts';
import { localTime } from '../schedule/local-time.ts';
import type { Instant } from '../time.ts';
import { expire, type Gate } from './gate.ts';

/** A resting return is promised no slot, so no change can be refused for its sake. `repetition` ends it. */
function expiryOf(item: Item): Instant | undefined {
  const { expiresAt } = item.content;
  return expiresAt === undefined || isResting(item) ? undefined : Date.parse(expiresAt);
}

/** An item never goes out after its `expiresAt`. As with freshness, it is the real send time that counts. */
export const expiry: Gate = {
  name: 'expiry',
  title: 'expired',
  passesUntil: expiryOf,
  check(item, { channel: { timezone }, sendAt }) {
    const limit = expiryOf(item);
    if (limit === undefined || sendAt <= limit) return undefined;
    const words = `It expires on ${localTime(limit, timezone)}, and would go out on ${localTime(sendAt, timezone)}.`;
    return expire('past_expiry', words, { field: 'expiresAt' });
  },
};
