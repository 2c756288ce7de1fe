import { expect, test } from 'vitest';
import { DAY, HOUR, rfc3339 } from '../../src/domain/time.ts';
import { headline, openFeedWorld } from '../support/feeds.ts';
import { STORES } from '../support/stores.ts';

const REST = 28 * DAY;

test.each(STORES)(
  'on %s, a feed and thirty evergreens fill a year untouched, each slot as forecast',
  async (store) => {
    const world = await openFeedWorld(store, { slots: ['15:00'], evergreenAfter: '28d' });
    const start = world.clock.now();
    await world.import(
      Array.from({ length: 30 }, (_, n) => ({ id: `e${n}`, text: headline(`e${n}`), evergreen: true })),
    );
    await world.readFeeds();

    // Nobody can foresee an entry, so each stretch between two is held to the forecast from its start.
    for (let day = 0, stretch = 0; day < 365; stretch++) {
      const days = Math.min(365 - day, [3, 9, 1, 40, 6][stretch % 5]);
      const [from, until] = [start + day * DAY, start + (day + days) * DAY];
      const forecast = await world.forecast({ days });
      await world.runUntil(until - HOUR);
      world.publish(`entry${stretch}`);
      await world.runUntil(until);
      const { slots } = await world.slots({ since: rfc3339(from), until: rfc3339(until) });
      const story = ({ at, state, itemId }) => ({ at, state, itemId });
      expect(slots.map(story)).toEqual(forecast.slots.map(story));
      day += days;
    }

    const { slots } = await world.slots({ since: rfc3339(start), until: rfc3339(world.clock.now()) });
    expect(slots.filter(({ state, at, sentAt }) => state === 'published' && sentAt === at)).toHaveLength(365);
    expect(world.files()).toHaveLength(365);
    expect(slots.filter(({ itemId }) => itemId.startsWith('feed-')).length).toBeGreaterThan(30);
    const lastOut = new Map();
    for (const { itemId, sentAt } of slots) {
      const [first] = itemId.split('~');
      expect(Date.parse(sentAt) - (lastOut.get(first) ?? 0), itemId).toBeGreaterThanOrEqual(REST);
      lastOut.set(first, Date.parse(sentAt));
    }
  },
  600_000,
);
