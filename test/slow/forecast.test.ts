import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, rfc3339 } from '../../src/domain/time.ts';
import { openFeedWorld } from '../support/feeds.ts';
import { STORES } from '../support/stores.ts';
import { news, post } from '../support/world.ts';

const sometimes = (arbitrary) =>
  fc.oneof({ weight: 2, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary });

// Some of these times fall in a change of the clocks, and some lie closer together than the lead.
const channels = fc.record({
  now: fc.constantFrom('2027-03-27T00:10:00Z', '2027-10-30T00:10:00Z', '2027-04-03T00:10:00Z'),
  timezone: fc.constantFrom('Europe/London', 'Asia/Tokyo', 'America/Santiago', 'Australia/Lord_Howe'),
  slots: fc.subarray(
    [
      '00:00',
      '01:30',
      '02:30',
      '09:00',
      '09:00:20',
      '09:01',
      'sat,sun 18:00',
      'mon-fri 23:30',
      { at: '15:00', category: 'tips' },
    ],
    { minLength: 1, maxLength: 4 },
  ),
  lead: fc.constantFrom('0s', '2m', '10h'),
  maxSubstitutes: fc.constantFrom(0, 1, 3),
  siblingWindow: fc.constantFrom('12h', '90d'),
  approval: fc.boolean(),
});

const items = fc.record({
  lane: fc.constantFrom(
    'open',
    'open',
    'planned',
    'on its label',
    'on its label',
    'reserve',
    'pinned',
    'one-off',
  ),
  hours: fc.integer({ min: 1, max: 60 }),
  topic: sometimes(fc.constantFrom('x', 'y')),
  rehash: sometimes(fc.constant(true)),
  sourceAge: sometimes(fc.integer({ min: 0, max: 70 })),
  sequelTo: sometimes(fc.nat(5)),
  approved: fc.constantFrom(true, true, true, false),
  category: sometimes(fc.constantFrom('tips', 'misc')),
  timing: sometimes(fc.constantFrom('expires', 'evergreen', 'evergreen until', 'recurs', 'recurs')),
});

function rowOf({ lane, hours, topic, rehash, sourceAge, sequelTo, category, timing }, index, now, cadence) {
  const id = `i${index}`;
  const fields = {
    topic,
    category,
    ...(rehash && { text: `The harbour ferry runs all night from next month${'!'.repeat(index)}` }),
    ...(sequelTo < index && { sequel_to: `i${sequelTo}`, relation: 'improvement' }),
    ...{
      planned: { plannedFor: rfc3339(now + (hours - 20) * HOUR) },
      'on its label': { plannedFor: cadence[hours % cadence.length]?.at },
      reserve: { reserve: true },
      pinned: { at: cadence[hours % cadence.length]?.at },
      'one-off': { at: rfc3339(now + hours * HOUR + 51 * MINUTE) },
    }[lane],
    ...{
      expires: { expiresAt: rfc3339(now + (hours + 12) * HOUR) },
      evergreen: { evergreen: { after: `${hours}h`, times: 3 } },
      'evergreen until': { evergreen: { after: '6h', until: rfc3339(now + hours * HOUR) } },
      // More than are made ahead, so that the forecast has to foresee the last.
      recurs: {
        at: rfc3339(now + (20 + index) * MINUTE),
        reserve: false,
        repeat: index === 0 && hours % 4 === 0 ? 'FREQ=HOURLY;COUNT=53' : 'FREQ=DAILY;COUNT=3',
      },
    }[timing],
  };
  return sourceAge === undefined || timing
    ? post(id, fields)
    : news(id, rfc3339(now - sourceAge * HOUR), fields);
}

/** Restores an older export into a new store, and lets it run on: no slot sends what has gone out before. */
async function expectNoRepeat(world, file, channel) {
  const sent = (await world.queue({ state: ['published'] })).items.map(({ id }) => id);
  const now = world.clock.now();
  const destination = { type: 'folder', path: join(world.dir, 'out') };
  const restored = await openFeedWorld('sqlite', { ...channel, now, destination, site: world.site });
  await restored.restore({ file });
  await restored.resume();
  await restored.runUntil(now + DAY);
  const { slots } = await restored.slots({ since: rfc3339(now) });
  expect(slots.filter(({ itemId, sentAt }) => sentAt && sent.includes(itemId))).toEqual([]);
}

const RUNS = { sqlite: 20, dynamodb: 4 };

test.each(STORES)(
  'G7: with no faults and no edits, what is sent on %s is what was forecast, whatever labels do',
  async (store) => {
    const seen = new Set();
    const scenario = (plannedFor) =>
      fc.asyncProperty(channels, fc.array(items, { minLength: 4, maxLength: 14 }), async (channel, specs) => {
        // Items come in under a lax limit, so that the forecast has stale ones to foresee.
        const world = await openFeedWorld(store, { ...channel, plannedFor, freshness: '100d' });
        const now = world.clock.now();
        const { slots: cadence } = await world.forecast({ days: 3 });
        for (const [index, spec] of specs.entries()) {
          const added = await world.import([rowOf(spec, index, now, cadence)]).catch((error) => {
            if (error.kind !== 'refused') throw error;
          });
          if (added && spec.approved) await world.approve({ id: `i${index}`, all: true });
        }
        await world.readFeeds();
        const { sourceAge } = specs.at(-1);
        if (sourceAge !== undefined) world.publish('entry', { at: now - sourceAge * HOUR });
        await world.readFeeds();
        world.changeSettings({ freshness: '72h' });

        const forecast = await world.forecast({ days: 3 });
        const file = join(world.dir, 'export.jsonl');
        await world.exportTo({ file });
        await world.runUntil(now + 3 * DAY);
        const { slots } = await world.slots({ since: rfc3339(now), until: rfc3339(now + 3 * DAY) });
        const story = ({ id, state, itemId, reason }) => ({ id, state, itemId, reason });
        expect(slots.filter(({ reason }) => reason !== 'withdrawn').map(story)).toEqual(
          forecast.slots.map(story),
        );
        for (const slot of slots.filter(({ itemId }) => itemId)) expect(slot.sentAt).toBe(slot.at);
        for (const { itemId, state, check } of forecast.refusals.filter(
          ({ at }) => Date.parse(at) <= now + 3 * DAY,
        )) {
          expect(await world.item(itemId)).toMatchObject({ state, check });
          seen.add(`${state} by ${check}`);
        }
        for (const { state } of slots) seen.add(state);
        if (slots.some(({ itemId }) => itemId?.startsWith('feed-'))) seen.add('from a feed');
        for (const { itemId } of slots)
          if (itemId?.includes('~')) seen.add(/T/.test(itemId) ? 'a recurrence' : 'a return');
        if (store === 'sqlite' && specs.length % 7 === 0)
          await expectNoRepeat(world, file, { ...channel, plannedFor });
      });
    for (const [index, mode] of ['keep', 'label', 'pin'].entries())
      await fc.assert(scenario(mode), { seed: 2027 + index, endOnFailure: true, numRuns: RUNS[store] });

    const expected = [
      'published',
      'substituted',
      'breached',
      'expired by freshness',
      'cancelled by citation',
      'from a feed',
      'a return',
      'a recurrence',
    ];
    expect([...seen]).toEqual(expect.arrayContaining(expected));
  },
);
