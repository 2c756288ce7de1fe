import { expect, test } from 'vitest';
import { countedStore } from '../../dev/bench/counted-store.ts';
import { DAY, MINUTE, rfc3339 } from '../../src/domain/time.ts';
import { longStock } from '../cost/long-queue.ts';
import { openWorld, slotAt } from '../support/world.ts';

/** The requests of a slot that sends a return, and of one that finds all the rest still resting. */
async function requestsAmong(count) {
  const world = await openWorld('sqlite', { slots: ['09:00', '12:00'] });
  const now = world.clock.now();
  const resting = (index) => ({
    id: `e${index}`,
    evergreen: true,
    publishedAt: rfc3339(now - (index ? 10 : 100) * DAY),
  });
  const weekly = (index) => ({
    id: `w${index}`,
    repeat: 'weekly',
    at: rfc3339(now + 3 * DAY + (index + 0.5) * MINUTE),
  });
  await world.import([...longStock(count, resting), ...longStock(count, weekly)]);
  const { store } = world.runtime;
  const costs = [];
  for (const time of ['2027-01-04T09:00:00Z', '2027-01-04T12:00:00Z']) {
    world.clock.set(time);
    const counted = countedStore(store);
    world.runtime.store = counted.store;
    await world.runtime.attend(slotAt(time));
    world.runtime.store = store;
    costs.push(counted.counts.requests);
  }
  expect(await world.outcomes()).toEqual([
    ['published', 'e0~2'],
    ['breached', 'no_candidate'],
  ]);
  return costs;
}

test("a slot's store requests do not grow with the evergreen and recurring items", async () => {
  expect(await requestsAmong(120)).toEqual(await requestsAmong(3));
});
