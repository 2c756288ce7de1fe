import { expect } from 'vitest';
import { Random } from '../../dev/simulation/random.ts';
import { cadenceTimes } from '../../src/domain/schedule/cadence.ts';
import { DAY, HOUR, rfc3339 } from '../../src/domain/time.ts';
import { news, openWorld } from '../support/world.ts';
import { freshText, longStock, onWholeQueue } from './long-queue.ts';

/** Longer than a queue that is read whole, and short enough for a whole plan to reach its end. */
const LENGTH = 260;

/** Each seed takes the next of the ways to treat labels. */
const MODES = ['keep', 'label', 'pin'];
const SLOTS = ['09:00', '12:00', '18:00'];

/** A long queue of every kind of item, in shares that differ from seed to seed. */
async function randomWorld(mode, isEvergreen, random) {
  const approval = random.chance(0.25);
  const settings = { freshness: '100d', siblingWindow: '30d', duplicateWindow: '40d' };
  const categorised = random.pick([0, 0, 0.3]);
  const times = categorised ? [...SLOTS, { at: '12:00', category: 'tips' }] : SLOTS;
  const world = await openWorld('sqlite', { plannedFor: mode, approval, slots: times, ...settings });
  const now = world.clock.now();
  const cadence = cadenceTimes(world.runtime.settings.channels.get('posts'), now + HOUR);
  const slots = Array.from({ length: 2 * LENGTH }, () => cadence.next().value);
  const slot = () => rfc3339(slots.splice(random.between(0, LENGTH / 2), 1)[0]);
  const places = {
    open: () => ({}),
    label: () => ({ plannedFor: slot() }),
    pin: () => ({ at: slot() }),
    overdue: () => ({ plannedFor: rfc3339(now - random.between(1, 500) * HOUR) }),
    between: () => ({ plannedFor: rfc3339(now + random.between(1, 2000) * HOUR + 60_000) }),
    reserve: () => ({ reserve: true }),
  };
  const common = Object.keys(places).slice(0, mode === 'pin' ? 3 : 4);
  const [most, many] = [random.pick(common), random.pick(common)];
  const place = () => ({
    ...places[random.chance(0.9) ? random.pick([most, most, many]) : random.pick(Object.keys(places))](),
    ...(random.chance(categorised) && { category: random.pick(['tips', 'tips', 'jobs']) }),
  });
  const [timely, expiring] = [random.pick([0, 0.02]), random.pick([0, 0, 0.02])];
  const rows = longStock(LENGTH, (index) => ({
    ...place(),
    ...(random.chance(0.03) && { topic: `topic-${random.between(0, 5)}` }),
    ...(index > 0 &&
      random.chance(0.03) && { sequel_to: `q${random.between(0, index - 1)}`, relation: 'continuation' }),
    ...(random.chance(expiring) && { expiresAt: rfc3339(now + random.between(30, 150) * DAY) }),
    ...(index % 8 === 1 && isEvergreen && { evergreen: { after: '5d' } }),
    ...(random.chance(timely) && news(`q${index}`, rfc3339(now - random.between(0, 20) * DAY))),
  }));
  const refusedIn = ({ problems }) => new Set(problems.map(({ itemId }) => itemId));
  await world.import(rows).catch((failure) => {
    const refused = refusedIn(failure);
    return world.import(rows.map((row) => (refused.has(row.id) ? { id: row.id, text: freshText() } : row)));
  });
  const approve = (ids) =>
    world.approve({ ids }).catch((failure) => {
      const rest = ids.filter((id) => !refusedIn(failure).has(id));
      return rest.length < ids.length ? approve(rest) : Promise.reject(failure);
    });
  if (approval) await approve(rows.filter(() => random.chance(0.8)).map(({ id }) => id));
  const recurring = [
    ...longStock(random.pick([0, 5, 120]), (index) => ({
      id: `e${index}`,
      publishedAt: rfc3339(now - random.between(1, 100) * DAY),
      evergreen: random.pick([true, { after: '10d' }, { after: '10d', until: rfc3339(now + 20 * DAY) }]),
      category: place().category,
    })),
    ...longStock(random.pick([0, 2]), (index) => ({
      id: `w${index}`,
      at: rfc3339(now + (30 + index) * HOUR),
      repeat: 'FREQ=WEEKLY;COUNT=9',
    })),
  ];
  if (recurring.length > 0) await world.import(recurring, { force: true });
  if (approval && recurring.length > 0)
    await world.approve({ ids: recurring.map(({ id }) => id), all: true, force: true });
  await world.runUntil(rfc3339(now + random.between(0, 30) * HOUR));
  return { world, rows, place };
}

function randomChange({ world, rows, place }, random, id) {
  const other = () => random.pick(rows);
  const add = (fields, flags = {}) => [
    'add',
    { rows: [{ row: 1, data: { id, text: freshText(), ...fields } }], ...flags },
  ];
  const story = () => news(id, rfc3339(world.clock.now() - random.between(0, 99) * DAY));
  return random.pick([
    () => add(place()),
    () => add({}, { next: true }),
    () => add({ ...place(), evergreen: { after: '20d' } }),
    () =>
      add({ at: rows.findLast(({ at }) => at)?.at ?? rfc3339(world.clock.now() + DAY), repeat: 'weekly' }),
    () => add({ ...place(), text: other().text }),
    () => add({ ...place(), text: `Really: ${other().text}` }),
    () => add({ ...place(), topic: `topic-${random.between(0, 5)}` }),
    () => add({ ...place(), ...story() }),
    () => add({ ...place(), expiresAt: rfc3339(world.clock.now() + random.between(1, 120) * DAY) }),
    () => add({ ...story(), sequel_to: other().id, relation: 'continuation' }),
    () => add({ at: rows.findLast(({ at }) => at)?.at }),
    () => ['swap', { rows: [{ row: 1, data: { ...story(), replaces: other().id } }] }],
    () => ['move', { id: other().id, open: true, top: true }],
    () => ['move', { id: other().id, before: other().id }],
    () => ['edit', { id: other().id, fields: { text: other().text } }],
    () => ['edit', { id: other().id, fields: { sequel_to: other().id, relation: 'continuation' } }],
    () => ['cancel', { id: other().id }],
  ])();
}

/** What was decided, and each time that is given as exact. A note of resemblance is no verdict. */
async function outcomeOf(answer) {
  const {
    problems = [],
    warnings = [],
    item,
    items = item ? [item] : [],
  } = await answer.catch((error) => (error.problems ? error : Promise.reject(error)));
  const named = (list) =>
    list
      .filter(({ code }) => code !== 'resembles')
      .map(({ code, itemId }) => `${code} ${itemId}`)
      .sort();
  return { verdicts: { problems: named(problems), warnings: named(warnings) }, items };
}

/** Asks the same of a random long queue twice: read from its front, and read whole. */
export async function expectSameAsWhole(seed) {
  const random = new Random(seed);
  const mode = MODES[seed % MODES.length];
  const stage = await randomWorld(mode, seed % 16 === 13, random);
  const { world } = stage;

  const days = random.between(1, 30);
  const [forecast, whole] = [await world.forecast({ days }), await onWholeQueue(world, 'forecast', { days })];
  expect(forecast.slots).toEqual(whole.slots);
  const inPeriod = ({ refusals }) =>
    refusals.filter(({ at }) => Date.parse(at) <= world.clock.now() + days * DAY);
  expect(inPeriod(forecast)).toEqual(inPeriod(whole));

  const page = { offset: random.between(0, 60), limit: 20 };
  expect(await world.queue(page)).toEqual(await onWholeQueue(world, 'queue', page));

  for (let count = 0; count < 12; count++) {
    const [name, asked] = randomChange(stage, random, `new${count}`);
    const input = { ...asked, dryRun: true };
    const [bounded, exact] = [
      await outcomeOf(world[name](input)),
      await outcomeOf(onWholeQueue(world, name, input)),
    ];
    const what = `${name} ${JSON.stringify(asked)}`;
    expect(bounded.verdicts, what).toEqual(exact.verdicts);
    for (const [index, { predictedAt, estimated }] of bounded.items.entries())
      if (predictedAt && !estimated) expect(predictedAt, what).toBe(exact.items[index].predictedAt);
  }
}
