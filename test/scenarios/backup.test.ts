import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { exportTo } from '../../src/operations/backup/export.ts';
import { restore } from '../../src/operations/backup/restore.ts';
import { Transaction } from '../../src/store/engine/transaction.ts';
import { readItem } from '../../src/store/rows/items.ts';
import { freshBluesky } from '../support/bluesky.ts';
import { ALWAYS, monday, UNAVAILABLE } from '../support/posting.ts';
import { expectWholeRecord, news, openWorld, post, problemsOf, tempDir } from '../support/world.ts';

const backUp = async (world) =>
  (await exportTo(world.runtime, { file: join(tempDir(), 'backup.jsonl') })).file;
const restoreInto = (world, file, flags = {}) => restore(world.runtime, { file, ...flags });
const states = async (world) => (await world.queue()).items.map(({ id, state }) => `${id} ${state}`);
const stored = (world, id) => readItem(new Transaction(world.runtime.store), id);
const ids = (count) => Array.from({ length: count }, (_, index) => `p${index}`);

/** Another machine, which publishes to the same place. */
async function successorOf(world, options = {}, store = 'sqlite') {
  const next = await openWorld(store, { now: new Date(world.clock.now()).toISOString(), ...options });
  next.runtime.destination = world.runtime.destination;
  return next;
}

async function openBluesky() {
  const bluesky = await freshBluesky();
  const texts = async () => (await bluesky.account.posts()).map(({ value }) => value.text);
  return { options: { bluesky, grace: '10s', cards: false }, proxy: bluesky.proxy, texts };
}

async function openFolder() {
  const path = tempDir();
  const texts = async () => readdirSync(path).map((name) => readFileSync(join(path, name), 'utf8').trim());
  return { options: { destination: { type: 'folder', path } }, texts };
}

async function recordOf(world) {
  const { items } = await world.queue();
  const { slots } = await world.slots();
  const opened = slots.filter(({ state }) => state !== 'scheduled');
  const trails = await Promise.all([...items, ...opened].map(({ id }) => world.trail({ id })));
  const keys = await Promise.all(items.map(async ({ id }) => (await stored(world, id)).recordKey));
  return { items, slots, trails, keys };
}

test('a round trip through both stores keeps the queue, slots, trails, memory and images', async () => {
  const { options } = await openBluesky();
  const withPictures = {
    ...options,
    destination: { type: 'folder', path: 'out' },
    settings: { channels: { pictures: { timezone: 'UTC', slots: [], destination: options.bluesky.target } } },
  };
  const first = await openWorld('sqlite', withPictures);
  const picture = await sharp({ create: { width: 8, height: 6, channels: 3, background: 'teal' } })
    .png()
    .toBuffer();
  first.runtime.readFile = async () => picture;
  await first.import([post('picture', { images: [{ path: 'a.png', alt: 'Teal' }] })], {
    channel: 'pictures',
  });
  await first.import(
    [
      'a',
      post('odd', { text: 'Line\u2028separator 日本語\r\n"quoted"' }),
      post('twin1', { topic: 'twins' }),
      post('twin2', { topic: 'twins' }),
      'aside',
      'top',
      post('old', { publishedAt: '2026-12-01T09:00:00Z' }),
      post('pin', { at: '2027-01-05 15:00' }),
      news('spare', '2027-01-04T06:00:00Z', { reserve: true }),
    ],
    { channel: 'posts' },
  );
  await first.postNow({ row: post('now'), session: 's#1', channel: 'posts' });
  await first.hold({ id: 'aside' });
  await first.runUntil(monday('09:30'));
  await first.move({ id: 'top', top: true });
  const expected = await recordOf(first);

  const second = await successorOf(first, withPictures, 'dynamodb');
  expect(await restoreInto(second, await backUp(first))).toMatchObject({
    items: 11,
    slots: 2,
    images: 1,
    warnings: [],
  });
  await second.resume();
  expect(await recordOf(second)).toEqual(expected);
  const third = await successorOf(second, withPictures);
  await restoreInto(third, await backUp(second));
  await third.resume();
  expect(await recordOf(third)).toEqual(expected);

  const [{ hash }] = Object.values((await stored(first, 'picture')).images);
  expect(await third.runtime.blobs.get(hash)).toEqual(await first.runtime.blobs.get(hash));
  for (const world of [second, third]) {
    const repeats = [post('x', { text: 'Post a' }), post('y', { text: 'Post old' })];
    const problems = await problemsOf(world.import(repeats, { channel: 'posts' }));
    expect(problems.filter(({ check }) => check === 'duplicate')).toHaveLength(2);
    const again = world.postNow({ row: post('z'), session: 's#1', channel: 'posts' });
    expect(await problemsOf(again)).toMatchObject([{ check: 'session' }]);
  }
  await third.import(['last'], { channel: 'posts' });
  await third.runUntil('2027-01-05T09:30:00Z');
  expect((await third.outcomes()).slice(2).map(([, id]) => id)).toEqual(['top', 'odd', 'twin1']);
  expect(await third.item('twin2')).toMatchObject({ state: 'cancelled' });
  expect(await third.item('last')).toMatchObject({ predictedAt: '2027-01-05T12:00:00Z' });
});

describe.each([
  ['Bluesky', openBluesky],
  ['a folder', openFolder],
])('export, publish to %s, restore that export, resume', (_, openPlace) => {
  test.each(['the live store', 'an empty store'])('into %s, nothing is posted twice', async (into) => {
    const { options, texts } = await openPlace();
    const world = await openWorld('sqlite', options);
    await world.import(['a', post('b', { at: monday('12:00') }), 'c', 'd']);
    const file = await backUp(world);
    await world.runUntil(monday('13:00'));

    const next = into === 'the live store' ? world : await successorOf(world, options);
    const result = await restoreInto(next, file);
    expect(result).toMatchObject({ channels: [{ name: 'posts', paused: true }], warnings: [] });
    expect(await states(next)).toEqual(['c queued', 'd queued', 'a published', 'b published']);
    await next.runUntil(monday('19:00'));
    await next.resume();
    await next.runUntil('2027-01-05T09:30:00Z');

    expect(await texts()).toEqual(['Post a', 'Post b', 'Post c']);
    expect(await next.report()).toMatchObject({ breached: 0, skipped: 1 });
  });
});

describe('what went out after the export', () => {
  test.each([
    ['answers', 50],
    ['does not answer', 0],
  ])('fifty posts do not cost the first slot, if the destination %s at the restore', async (_, found) => {
    const world = await openWorld('sqlite');
    await world.import(ids(52));
    const file = await backUp(world);
    const folder = world.runtime.destination({ type: 'folder', path: 'out' });
    for (const id of ids(50)) {
      const item = await stored(world, id);
      await folder.send(item, folder.compose(item), '');
    }

    const next = await successorOf(world);
    const down = () => ({ lookUp: async () => ({ kind: 'unavailable', reason: 'It is down.' }) });
    const result = await restore({ ...next.runtime, ...(found === 0 && { destination: down }) }, { file });
    expect([result.foundPublished, result.warnings.length]).toEqual([found, found ? 0 : 1]);
    await next.resume();
    await next.runUntil(monday('09:01'));
    expect(await next.outcomes()).toEqual([['published', 'p50']]);
  });

  test('is not posted again under the new key of a row that was imported again', async () => {
    const { options, texts } = await openBluesky();
    const world = await openWorld('sqlite', options);
    await world.import(['a', 'b']);
    const file = await backUp(world);
    await world.runUntil(monday('10:00'));

    const next = await successorOf(world, options);
    await next.import(['a', 'b']);
    await restoreInto(next, file);
    await next.resume();
    await next.runUntil(monday('12:01'));
    expect(await texts()).toEqual(['Post a', 'Post b']);
  });
});

describe('work that was under way at the export', () => {
  test.each([
    [true, ['published', 'a'], ['Post a', 'Post b']],
    [false, ['breached', 'destination_down'], ['Post a']],
  ])('a send in doubt is settled by the keeper (landed: %s)', async (landed, outcome, posted) => {
    const { options, proxy, texts } = await openBluesky();
    const world = await openWorld('sqlite', options);
    await world.import(['a', 'b']);
    if (landed) proxy.loseReply('putRecord');
    proxy.before('putRecord', () => proxy.answer('*', UNAVAILABLE, ALWAYS));
    await world.runUntil(monday('09:00:01'));
    const file = await backUp(world);
    proxy.clear();
    expect(readFileSync(file, 'utf8')).not.toContain(options.bluesky.account.password);

    const elsewhere = await successorOf(world);
    expect((await restoreInto(elsewhere, file)).warnings).toMatchObject([{ itemId: 'a' }]);
    expect(await states(elsewhere)).toEqual(['b queued', 'a held']);

    const next = await successorOf(world, options);
    await restoreInto(next, file);
    expect(await next.outcomes()).toEqual([['unconfirmed', 'a']]);
    await next.resume();
    await next.runUntil(monday('12:01'));
    expect((await next.outcomes())[0]).toEqual(outcome);
    expect(await texts()).toEqual(posted);
  });

  test.each([
    [
      '08:59:30',
      [
        ['published', 'a'],
        ['published', 'b'],
      ],
    ],
    [
      '10:00',
      [
        ['skipped', 'paused'],
        ['published', 'a'],
      ],
    ],
  ])('a claimed item is back in its place at %s', async (time, outcomes) => {
    const world = await openWorld('sqlite');
    await world.import(['a', 'b']);
    await world.runUntil(monday('08:59'));
    const next = await successorOf(world, { now: monday(time) });
    await restoreInto(next, await backUp(world));
    await next.resume();
    await next.runUntil(monday('12:01'));
    expect(await next.outcomes()).toEqual(outcomes);
  });

  test('a slot that runs between any two reads of the export leaves records that agree', async () => {
    for (let turn = 1, reads = 1; turn <= reads; turn += 2) {
      const world = await openWorld('sqlite');
      await world.import(['a', 'b', 'c']);
      await world.runUntil(monday('08:59'));
      const { store } = world.runtime;
      reads = 0;
      const query = async (range) => {
        if (++reads === turn) await world.runUntil(monday('12:01'));
        return store.query(range);
      };
      const file = await backUp({ runtime: { ...world.runtime, store: { ...store, query } } });

      const next = await openWorld('sqlite', { now: monday('13:00') });
      expect(await restoreInto(next, file)).toMatchObject({ items: 3 });
      await expectWholeRecord(next.runtime);
    }
  });
});

describe('a store that is not empty', () => {
  test('keeps its own items, reports clashes, and queues the restored ones behind', async () => {
    const world = await openWorld('sqlite');
    const pin = { at: '2027-01-06 15:00' };
    await world.import(['same-id', 'a', 'b', post('pin', pin), post('past', { at: monday('11:00') })]);
    await world.runUntil(monday('09:30'));
    const next = await openWorld('sqlite', { now: monday('11:30') });
    await next.import([post('same-id', { text: 'Other words' }), 'own', post('own-pin', { at: pin.at })]);

    const { clashes, warnings } = await restoreInto(next, await backUp(world));
    expect([clashes, warnings.map(({ itemId }) => itemId)]).toEqual([1, ['same-id', 'pin', 'past']]);
    await next.resume();
    expect(await states(next)).toEqual([
      ...['same-id', 'own', 'a', 'b', 'own-pin'].map((id) => `${id} queued`),
      'pin held',
      'past held',
    ]);
    expect(await next.item('same-id')).toMatchObject({ text: 'Other words' });
    expect((await problemsOf(next.import([post('x', { text: 'Post same-id' })])))[0].check).toBe('duplicate');
  });

  test('that was left behind learns what its successor published, and records no breach', async () => {
    const world = await openWorld('sqlite');
    await world.import(['a', 'b', 'c']);
    const away = await openWorld('sqlite');
    await restoreInto(away, await backUp(world));
    await away.resume();
    await away.runUntil(monday('13:00'));

    world.clock.set('2027-01-07T08:00:00Z');
    expect(await restoreInto(world, await backUp(away))).toMatchObject({
      foundPublished: 2,
      slots: 2,
      kept: 1,
    });
    await world.resume();
    await world.runUntil('2027-01-07T09:01:00Z');
    expect(world.files()).toEqual(['c.md']);
    expect(await world.report()).toMatchObject({ published: 3, breached: 0, skipped: 7 });
  });
});

test('a restore that is interrupted at any commit finishes when it is run again', async () => {
  const world = await openWorld('sqlite');
  await world.import(ids(30));
  for (let edit = 0; edit < 75; edit++) await world.edit({ id: 'p29', fields: { text: `Version ${edit}` } });
  await world.runUntil(monday('09:30'));
  const file = await backUp(world);

  const next = await successorOf(world);
  const { store, observer } = next.runtime;
  let interruptions = 0;
  for (let done = false; !done; ) {
    // The first commit is the pause, so each run gets one step further.
    let left = 2 + Math.floor(interruptions / 4);
    const commit = (...args) => (left-- > 0 ? store.commit(...args) : Promise.reject(new Error('Cut off')));
    const runtime = { ...next.runtime, store: { ...store, commit }, observer: { ...observer, error() {} } };
    done = await restore(runtime, { file }).catch((error) => {
      expect(error.message).toBe('Cut off');
      interruptions++;
    });
    await expectWholeRecord(next.runtime);
  }
  await next.resume();
  expect(interruptions).toBeGreaterThan(2);
  expect(await recordOf(next)).toEqual(await recordOf(world));
});

test('a channel that is not in the settings is restored, listed and named in a warning', async () => {
  const extra = { timezone: 'UTC', slots: ['09:00'], destination: { type: 'folder', path: 'notes' } };
  const world = await openWorld('sqlite', { settings: { channels: { notes: extra } } });
  await world.import(['a'], { channel: 'notes' });
  const next = await openWorld('sqlite');
  const { warnings } = await restoreInto(next, await backUp(world));
  expect(warnings).toEqual([
    { code: 'channel_removed', message: expect.stringContaining('notes is not in the settings') },
  ]);
  await next.runUntil(monday('10:00'));
  expect([await states(next), existsSync(join(next.dir, 'notes'))]).toEqual([['a queued'], false]);
});

describe('an export that is older than what went out', () => {
  async function editAndPublish() {
    const { options } = await openBluesky();
    const world = await openWorld('sqlite', options);
    await world.import(['a']);
    const older = await backUp(world);
    await world.edit({ id: 'a', fields: { text: 'Second thoughts' } });
    await world.runUntil(monday('10:00'));
    const next = await successorOf(world, options);
    await restoreInto(next, older);
    const repeat = () => problemsOf(next.import([{ text: 'Second thoughts' }]));
    return { world, next, repeat };
  }

  test('is completed by a newer one, with the slot and the text', async () => {
    const { world, next, repeat } = await editAndPublish();
    await restoreInto(next, await backUp(world));

    expect(await next.events(monday('09:00'))).toEqual(await world.events(monday('09:00')));
    expect(await repeat()).toMatchObject([{ check: 'duplicate' }]);
  });

  test("is completed by the account's history", async () => {
    const { next, repeat } = await editAndPublish();
    await next.importHistory();

    expect(await repeat()).toMatchObject([{ check: 'duplicate' }]);
  });

  test('gives its key to a row that was imported again', async () => {
    const world = await openWorld('sqlite');
    await world.import(['a']);
    const next = await openWorld('sqlite', { now: monday('08:30') });
    await next.import(['a']);
    await restoreInto(next, await backUp(world));

    expect((await stored(next, 'a')).recordKey).toBe((await stored(world, 'a')).recordKey);
  });
});
