import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { STORES } from '../support/stores.ts';
import { openWorld, post } from '../support/world.ts';

const LATER_DAYS = ['05', '06', '07', '08', '09'];
const planned = LATER_DAYS.map((day) => post(`jan${day}`, { plannedFor: `2027-01-${day} 09:00` }));

describe.each(STORES)('substitution on %s', (store) => {
  async function cancelAfterClaim(rows) {
    const world = await openWorld(store, { now: '2027-01-04T17:00:00Z' });
    await world.import([post('evening', { plannedFor: '2027-01-04 18:00' }), ...rows]);
    await world.runUntil('2027-01-04T17:59:00Z');
    expect(await world.item('evening')).toMatchObject({ state: 'claimed' });
    await world.cancel({ id: 'evening' });
    await world.runUntil('2027-01-04T18:01:00Z');
    return world;
  }

  test('a slot that loses its item breaches rather than take one planned for a later day', async () => {
    const world = await cancelAfterClaim(planned);

    expect(await world.slot('2027-01-04T18:00:00Z')).toMatchObject({
      state: 'breached',
      reason: 'no_candidate',
    });
    expect(world.notices.filter(({ kind }) => kind === 'breach')).toHaveLength(1);
    for (const { id } of planned) expect((await world.trail({ id })).events).toHaveLength(1);

    await world.runUntil('2027-01-10T00:00:00Z');
    for (const day of LATER_DAYS) {
      expect(await world.item(`jan${day}`)).toMatchObject({ publishedAt: `2027-01-${day}T09:00:00Z` });
    }
  });

  test('with one item in reserve it is substituted on time, in one cycle', async () => {
    const world = await cancelAfterClaim([...planned, post('spare', { reserve: true })]);

    expect(await world.slot('2027-01-04T18:00:00Z')).toMatchObject({
      state: 'substituted',
      itemId: 'spare',
      substituteCycles: 1,
      sentAt: '2027-01-04T18:00:00Z',
    });
    expect(world.files()).toEqual(['spare.md']);
  });

  test("a week's breaches, and its slots of more than two cycles, are one question each", async () => {
    const world = await openWorld(store, { slots: ['09:00'] });
    await world.import(['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h']);
    // Someone else's files are in the way of three items, so Tuesday's slot needs three substitutes.
    mkdirSync(join(world.dir, 'out'));
    for (const id of ['b', 'c', 'd']) writeFileSync(join(world.dir, 'out', `${id}.md`), 'Not ours');
    await world.runUntil('2027-01-10T23:00:00Z');

    const ids = async (filter) => (await world.slots(filter)).slots.map(({ id }) => id);
    expect(await ids({ state: ['breached'] })).toEqual(['posts-20270109T090000Z', 'posts-20270110T090000Z']);
    expect(await ids({ minCycles: 3 })).toEqual(['posts-20270105T090000Z']);
    expect(await world.report()).toMatchObject({
      due: 7,
      fillRate: 5 / 7,
      unaidedRate: 4 / 7,
      breaches: { no_candidate: 2 },
    });
  });
});
