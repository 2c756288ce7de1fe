import { describe, expect, test } from 'vitest';
import { isPending } from '../../src/domain/items/item.ts';
import { MINUTE } from '../../src/domain/time.ts';
import { migrate } from '../../src/keeper/jobs/migrate.ts';
import { checkFormat } from '../../src/operations/doctor/format.ts';
import { readSettings } from '../../src/settings/file.ts';
import { FORMAT, STAMP } from '../../src/store/engine/port.ts';
import { Transaction } from '../../src/store/engine/transaction.ts';
import { STAMPED } from '../../src/store/migrations/progress.ts';
import { readLatestByKey, readStaleAfter } from '../../src/store/rows/history.ts';
import { listItems, partOf } from '../../src/store/rows/items.ts';
import { listMessages } from '../../src/store/rows/outbox.ts';
import { added, readTally } from '../../src/store/rows/queue/tally.ts';
import { readSlot } from '../../src/store/rows/slots.ts';
import { expected, FIXTURE, IN_FLIGHT, oldPublication, openFormat1 } from '../support/format-1.ts';
import { STORES } from '../support/stores.ts';
import { openWorld, problemsOf } from '../support/world.ts';

const always = async () => true;
const nameOf = ({ table, pk, sk }) => `${table}/${pk}/${sk}`;
const oldRows = async (world) =>
  (await world.storedRows()).filter(({ format }) => format < FORMAT).map(nameOf);
const storyOf = async (world) => [
  (await world.queue()).items,
  (await world.slots({ since: '2000-01-01' })).slots,
];
const trailOf = async (world, id) => (await world.trail({ id })).events;

/** A migration whose every commit goes through `commit(write)`. */
function migrateThrough({ runtime }, commit) {
  const store = {
    ...runtime.store,
    commit: (id, writes) => commit(() => runtime.store.commit(id, writes), writes),
  };
  return migrate({ ...runtime, store }, always);
}

/** Runs the engine with a false stamp, which keeps its own migration from starting. */
async function runUnmigrated(world, time) {
  const { store } = world.runtime;
  const get = async (key) => (key === STAMP ? { data: STAMPED } : store.get(key));
  world.runtime = { ...world.runtime, store: { ...store, get } };
  await world.runUntil(time);
  world.runtime = { ...world.runtime, store };
}

async function expectWhole(world) {
  expect((await world.queue()).items).toMatchObject(expected.items);
  expect((await world.slots()).slots).toMatchObject(expected.slots);
  for (const [id, events] of Object.entries(expected.trails))
    expect(await trailOf(world, id)).toMatchObject(events);
}

describe.each(STORES)('a migration from format 1 on %s', (kind) => {
  test('shows the same before and after, leaves no old row, and the slot in flight goes out as prepared', async () => {
    const world = await openFormat1(kind);
    const preparation = async () =>
      (await readSlot(new Transaction(world.runtime.store), IN_FLIGHT)).preparation;
    const before = await world.storedRows();
    const { draft } = before.find(({ data }) => data.id === IN_FLIGHT).data;
    await expectWhole(world);
    expect(await preparation()).toEqual(draft);
    expect(await world.storedRows()).toEqual(before);
    expect(await checkFormat(world.runtime)).toMatchObject([
      { status: 'warn', message: expect.stringContaining('is under way') },
    ]);

    expect(await migrate(world.runtime, always)).toBe(true);

    await expectWhole(world);
    expect(await oldRows(world)).toEqual([]);
    expect(JSON.stringify(await world.storedRows())).not.toMatch(/"(draft|mark)":/);
    expect(await checkFormat(world.runtime)).toEqual([]);
    await world.runUntil('2027-01-05T12:00:00Z');
    expect((await trailOf(world, IN_FLIGHT)).map(({ reason }) => reason).slice(-2)).toEqual([
      'Sending.',
      'Sent.',
    ]);
    expect(await world.item('claimed')).toMatchObject({ state: 'published' });
  });

  test('it ends with every channel counted, and traits stored with every unsent item', async () => {
    const world = await openFormat1(kind);
    const { store } = world.runtime;
    expect(await readTally(store, 'posts')).toBeUndefined();
    // A change made meanwhile is counted once.
    await world.cancel({ id: 'sequel' });
    await migrate(world.runtime, always);

    for (const channel of ['articles', 'posts']) {
      const items = await listItems(new Transaction(store), channel);
      expect(await readTally(store, channel)).toEqual(added(...items.map((item) => ({ [partOf(item)]: 1 }))));
      expect(items.filter(({ traits }) => traits)).toEqual(items.filter(isPending));
      expect(items.filter(isPending)).not.toEqual([]);
    }
  });

  test("the format's export restores, and nothing of it is left to migrate", async () => {
    const world = await openWorld(kind, { now: '2027-01-05T11:59:00Z' });
    world.runtime = { ...world.runtime, settings: readSettings(FIXTURE).settings };
    // There is no server to ask what its Bluesky channel has sent since.
    world.runtime.settings.channels.delete('posts');
    await world.restore({ file: `${FIXTURE}/export.jsonl` });

    const ids = (items) => items.map(({ id, text }) => [id, text]).sort();
    expect(ids((await world.queue()).items)).toEqual(ids(expected.items));
    for (const id of ['first', 'rival', 'articles-20270104T120000Z']) {
      expect(await trailOf(world, id)).toMatchObject(expected.trails[id]);
    }
    expect(await checkFormat(world.runtime)).toEqual([]);
  });

  test('killed before and after every write, it carries on, loses nothing and stamps the store last', async () => {
    const world = await openFormat1(kind);
    for (let n = 10; n < 50; n++) {
      await world.writeAsFormat1(oldPublication(`old${n}`, `Old ${n}`, `2026-01-01T00:${n}:00Z`));
    }
    // One trail that is longer than a commit.
    const entry = (seq) => ({ seq, at: 0, from: 'held', to: 'held', reason: 'Edited.' });
    const seqs = Array.from({ length: 120 }, (_, index) => index + 3);
    await world.writeAsFormat1(
      seqs.map((seq) => ['queue', 'item#spare', `trail#${`${seq}`.padStart(6, '0')}`, entry(seq)]),
    );
    const story = await storyOf(world);
    const kill = () => Promise.reject(new Error('Killed'));

    let kills = 0;
    for (; !(await world.runtime.store.get(STAMP)); kills++) {
      await expect(migrateThrough(world, kill)).rejects.toThrow('Killed');
      await expect(migrateThrough(world, (write) => write().then(kill))).rejects.toThrow('Killed');
      expect(await storyOf(world)).toEqual(story);
    }

    expect(kills).toBeGreaterThan(15);
    expect(await oldRows(world)).toEqual([]);
    expect(await trailOf(world, 'spare')).toHaveLength(122);
    // A transaction takes a copy's version for its original's, so these would never commit had the two parted.
    await world.cancel({ id: 'sequel' });
    await world.runUntil('2027-01-05T12:00:00Z');
    expect(await world.item('claimed')).toMatchObject({ state: 'published' });
  });

  test('a change made between its read and its write stands, wherever the row moves to', async () => {
    const world = await openFormat1(kind);
    const changes = new Map([
      ['item#sequel', () => world.cancel({ id: 'sequel' })],
      ['item#picture', () => world.hold({ id: 'picture' })],
      ['unfinished#articles', () => runUnmigrated(world, '2027-01-05T12:00:00Z')],
    ]);

    await migrateThrough(world, async (write, writes) => {
      for (const { key } of writes) {
        const change = changes.get(key.pk);
        if (changes.delete(key.pk)) await change();
      }
      return write();
    });

    expect(changes.size).toBe(0);
    const states = await Promise.all(
      ['sequel', 'picture', 'claimed'].map(async (id) => (await world.item(id)).state),
    );
    expect(states).toEqual(['cancelled', 'held', 'published']);
    expect(world.files()).toHaveLength(1);
    expect(await oldRows(world)).toEqual([]);
  });

  test('it reaches the notices, messages and receipts that were waiting', async () => {
    const world = await openFormat1(kind);
    const at = world.clock.now();
    const time = new Date(at).toISOString();
    const notice = {
      kind: 'breached',
      at,
      channel: 'articles',
      slotId: IN_FLIGHT,
      message: 'Nothing went out.',
    };
    world.runtime.settings.notify = [{ name: 'team' }];
    await world.writeAsFormat1([
      ['slots', 'outbox#articles', `${time}#${IN_FLIGHT}#breached`, notice],
      ['slots', 'owed#team', `${time}#${IN_FLIGHT}#breached#sum`, notice],
      ['slots', 'notifiers', 'team', { until: at, failures: 1 }],
      ['queue', 'receipt#r', 'receipt', { id: 'r', request: 'sum', at }],
      ['queue', 'receipts', `${time}#r`, { id: 'r', at }],
    ]);
    await migrate(world.runtime, always);
    expect(await oldRows(world)).toEqual([]);
    expect(await listMessages(new Transaction(world.runtime.store), 'team', 9)).toMatchObject([notice]);
  });

  test('two at once end as one would', async () => {
    const world = await openFormat1(kind);
    expect(await Promise.all([migrate(world.runtime, always), migrate(world.runtime, always)])).toEqual([
      true,
      true,
    ]);
    await expectWhole(world);
    expect(await oldRows(world)).toEqual([]);
  });
});

describe('giving way', () => {
  test('a channel is left alone while its slot is due, and taken up once that has gone out', async () => {
    const world = await openFormat1('sqlite');
    const before = await oldRows(world);
    world.clock.set('2027-01-05T11:59:59Z');
    expect(await migrate(world.runtime, always)).toBe(false);
    expect(await oldRows(world)).toEqual(before);
    expect(await checkFormat(world.runtime)).toMatchObject([
      { message: expect.stringContaining('is under way') },
    ]);

    await world.runUntil('2027-01-05T12:00:05Z');
    expect(await world.item('claimed')).toMatchObject({
      state: 'published',
      publishedAt: '2027-01-05T12:00:00Z',
    });
    expect(await oldRows(world)).toEqual([]);
  });

  test('a channel that always has a step due is migrated after a quarter of an hour', async () => {
    const world = await openFormat1('sqlite');
    const runtime = { ...world.runtime, stallAfter: 60 * MINUTE };
    expect(await migrate(runtime, always)).toBe(false);
    world.clock.set(world.clock.now() + 15 * MINUTE);
    expect(await migrate(runtime, always)).toBe(true);
  });
});

describe('a history with other traits', () => {
  const TEXT = 'Claimed when this was stored';
  const refusals = async (world, text) =>
    (await problemsOf(world.import([{ text, channel: 'articles' }]))).map(({ check }) => check);

  test.each([
    { when: 'before the migration', isLate: false, isMended: false },
    { when: 'after the migration', isLate: false, isMended: true },
    { when: 'once the old release has added to it late', isLate: true, isMended: false },
    { when: 'once the keeper has mended that', isLate: true, isMended: true },
  ])('stops a repeat at intake and at its slot $when', async ({ isLate, isMended }) => {
    const world = await openFormat1('sqlite');
    if (isLate) await migrate(world.runtime, always);
    // Outside the sibling window, so that at the slot only a lookup key can find it.
    await world.writeAsFormat1(oldPublication('long-ago', TEXT, '2026-09-01T00:00:00Z'));
    await world.writeAsFormat1(
      oldPublication('lately', 'Our library opens on Sundays from March', '2027-01-02T00:00:00Z'),
    );
    // A publication by this release must not pass the history off as current.
    await world.import([{ text: 'Something else', channel: 'articles', posted_at: '2027-01-03T00:00:00Z' }]);
    if (isMended) await world.wakeAt('2027-01-05T11:59:31Z');
    const isStale = (await readStaleAfter(new Transaction(world.runtime.store), 'articles')) !== undefined;
    expect(isStale).toBe(!isMended);

    expect(await refusals(world, 'From March, our library opens on Sundays!')).toEqual(['citation']);
    world.clock.set('2027-01-05T11:59:59Z');
    await runUnmigrated(world, '2027-01-05T12:00:00Z');
    expect(await world.item('claimed')).toMatchObject({ check: 'duplicate' });
  });

  test("a queued item's hints are derived again, so a sibling's publication still finds it", async () => {
    const world = await openFormat1('sqlite');
    const hints = async () => (await world.storedRows()).filter(({ pk }) => pk === 'leads#posts');
    const [hint] = await hints();
    await world.runtime.store.commit('lost', [{ kind: 'delete', key: hint }]);
    await migrate(world.runtime, always);
    const kinds = (await hints()).map(({ data }) => `${data.itemId} ${data.key.replace(/#.*|:[^:]*$/, '')}`);
    expect(kinds.filter((kind) => kind.startsWith('timely'))).toEqual([
      'timely limit',
      'timely material',
      'timely twin:gist',
      'timely twin:material',
      'timely twin:text',
    ]);
  });

  test('old lookup keys go, but not those of a piece that has no item to be derived from', async () => {
    const world = await openFormat1('sqlite');
    await world.writeAsFormat1(oldPublication('whole', 'One', '2020-01-01T00:00:00Z'));
    await world.writeAsFormat1(oldPublication('orphan', 'Two', '2020-01-02T00:00:00Z').slice(2));
    await migrate(world.runtime, always);
    const find = (key) => readLatestByKey(new Transaction(world.runtime.store), 'articles', key);
    expect(await find('text:other-whole')).toEqual([]);
    expect(await find('text:other-orphan')).toMatchObject([{ id: 'orphan' }]);
  });
});
