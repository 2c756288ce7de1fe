import { describe, expect, test } from 'vitest';
import { Transaction } from '../../src/store/engine/transaction.ts';
import { readItem } from '../../src/store/rows/items.ts';
import { openDesk } from '../stock-files/desk.ts';
import { STORES } from '../support/stores.ts';
import { openWorld, post, problemsOf } from '../support/world.ts';

const BLUESKY = { type: 'bluesky', handle: 'me.test', service: 'http://127.0.0.1:1' };

describe.each(STORES)('intake on %s', (store) => {
  test('one growing file can be imported again and again', async () => {
    const world = await openDesk(store);
    const file = [{ text: 'First' }, { text: 'Pinned', at: '2027-01-04 12:00' }, post('named')];
    expect(await world.save(file)).toMatchObject({ added: 3 });
    expect(await world.save(file)).toMatchObject({ added: 0, skipped: 3 });

    await world.edit({ id: 'named', fields: { text: 'Edited since' } });
    await world.runUntil('2027-01-04T19:00:00Z');
    world.clock.set('2027-01-11T08:00:00Z');
    expect(await world.save([...file, { text: 'New' }])).toMatchObject({ added: 1, skipped: 3 });
    expect((await world.queue()).items.map(({ state }) => state)).toEqual([
      'queued',
      'published',
      'published',
      'published',
    ]);
  });

  test('an import that timed out half-way finishes without copies, in order', async () => {
    const world = await openWorld(store);
    const ids = Array.from({ length: 120 }, (_, index) => `p${index}`);
    const { store: real } = world.runtime;
    let commits = 0;
    const commit = async (id, writes) => {
      const result = await real.commit(id, writes);
      if (writes.some(({ key }) => key.pk.startsWith('item#')) && ++commits === 2)
        throw new Error('Timed out');
      return result;
    };
    world.runtime.store = { ...real, commit };
    await expect(world.import(ids)).rejects.toThrow('Timed out');

    const { added, skipped } = await world.import(ids);
    expect([added > 0, skipped > 0, added + skipped]).toEqual([true, true, 120]);
    expect((await world.queue()).items.map(({ id }) => id)).toEqual(ids);
  });

  test('what Bluesky would refuse is refused at intake', async () => {
    const world = await openWorld(store, { destination: BLUESKY });
    const rows = ['a'.repeat(301), '👨‍👩‍👧‍👦'.repeat(121), 'a'.repeat(300), ' \n'].map((text) => ({ text }));

    expect(await problemsOf(world.import(rows))).toMatchObject([
      { row: 1, check: 'length', message: expect.stringContaining('301 graphemes') },
      { row: 2, check: 'length', message: expect.stringContaining('3,025 bytes') },
      { row: 4, check: 'length', message: expect.stringContaining('empty') },
    ]);
    expect((await world.queue()).items).toEqual([]);
  });

  test('a refused batch names every problem and writes nothing', async () => {
    const world = await openWorld(store);
    await world.import([post('taken', { at: '2027-01-05 09:00' }), 'claimed']);
    await world.runUntil('2027-01-04T08:59:00Z');
    const cases = [
      [{ at: '2027-01-04 08:00' }, 'in the past'],
      [{ at: '2027-01-04 09:00' }, 'already opened'],
      [{ at: '2027-01-05T09:00:00Z' }, 'taken is already pinned'],
      [{ at: '2027-01-06' }, 'time of day'],
      [{ at: '06/01/2027 09:00' }, 'not a time'],
      [{ at: '2027-01-06 09:00', reserve: true }, 'both pinned and in reserve'],
      [{ planedFor: '2027-01-06' }, 'Did you mean "plannedFor"'],
      [{ scheduled_at: '2027-01-06 09:00' }, 'Use "at"'],
      [{ publishedAt: '2027-02-01' }, 'in the future'],
      [{ id: '../up' }, 'slash'],
      [{ id: 'taken' }, '--update'],
      [{ channel: 'news' }, 'no channel called "news"'],
      [{ text: 7 }, 'must be text'],
      [{ id: 'twin', at: '2027-01-07 09:00' }],
      [{ id: 'twin' }, 'Row 14 has the same id'],
      [{ at: '2027-01-07 09:00' }, 'twin is already pinned'],
      [{ status: 'posted' }, 'may not be meant to go out'],
      [{ draft: true }, 'Take the row out'],
    ];
    const problems = await problemsOf(
      world.import(cases.map(([fields], index) => post(`r${index}`, fields))),
    );

    expect(problems).toMatchObject(
      cases.flatMap(([, words], index) =>
        words ? { row: index + 1, message: expect.stringContaining(words) } : [],
      ),
    );
    expect((await world.queue()).items).toHaveLength(2);
  });

  test('other spellings are understood, strangers are named, and history is never sent', async () => {
    const world = await openWorld(store);
    const { items, warnings } = await world.import([
      { ID: 7, Text: 'Later', planned_for: '2027-01-04 12:00', at: null, author: 'x' },
      post('old', { posted_at: '2026-12-01T09:00:00Z' }),
    ]);
    expect(items).toMatchObject([
      { id: '7', lane: 'planned', predictedAt: '2027-01-04T12:00:00Z' },
      { id: 'old', state: 'published', predictedAt: null },
    ]);
    expect(warnings).toMatchObject([{ message: expect.stringContaining('"author"') }]);
    await world.runUntil('2027-01-05T00:00:00Z');
    expect(world.files()).toEqual(['7.md']);
  });

  test('--update replaces an unsent item in its place, and never a sent one', async () => {
    const world = await openWorld(store);
    await world.import(['sent', 'a', 'b']);
    await world.runUntil('2027-01-04T10:00:00Z');
    const reworded = post('a', { text: 'Reworded' });

    expect((await world.import([reworded], { update: true })).items).toMatchObject([
      { outcome: 'updated', text: 'Reworded', predictedAt: '2027-01-04T12:00:00Z' },
    ]);
    expect(await world.import([reworded])).toMatchObject({ skipped: 1 });
    expect(await problemsOf(world.import([post('sent', { text: 'Other' })], { update: true }))).toHaveLength(
      1,
    );
  });

  test('--update can return to an earlier wording, and history may repeat itself', async () => {
    const world = await openWorld(store);
    for (const text of 'ABCBA') await world.import([{ id: 'a', text }], { update: true });
    expect(await world.item('a')).toMatchObject({ text: 'A' });

    const mornings = ['2027-01-01', '2027-01-02'].map((publishedAt) => ({
      text: 'Good morning',
      publishedAt,
    }));
    expect(await world.import(mornings)).toMatchObject({ added: 2 });
  });

  test('where labels pin, an update of the text leaves a claimed item in its slot', async () => {
    const world = await openWorld(store, { plannedFor: 'pin' });
    const row = post('a', { plannedFor: '2027-01-04 09:00' });
    await world.import([row]);
    await world.runUntil('2027-01-04T08:59:00Z');
    await world.import([{ ...row, text: 'Without the typo' }], { update: true });
    await world.runUntil('2027-01-04T09:00:00Z');

    expect(await world.outcomes()).toEqual([['published', 'a']]);
  });

  test('an interrupted import never parts a claimed item from its slot', async () => {
    const world = await openWorld(store);
    await world.import(['a']);
    await world.runUntil('2027-01-04T08:59:00Z');
    const { store: real } = world.runtime;
    let commits = 0;
    const commit = (id, writes) =>
      ++commits === 2 ? Promise.reject(new Error('Killed')) : real.commit(id, writes);
    world.runtime.store = { ...real, commit };
    const rows = [...Array.from({ length: 50 }, (_, n) => `p${n}`), post('a', { reserve: true })];
    await expect(world.import(rows, { update: true })).rejects.toThrow('Killed');

    expect(await world.slot('2027-01-04T09:00:00Z')).toMatchObject({ state: 'in_flight', itemId: 'a' });
  });

  test('two channels filled by one import share no record key, as they may share an account', async () => {
    const other = { timezone: 'UTC', slots: [], destination: BLUESKY };
    const world = await openWorld(store, { destination: BLUESKY, settings: { channels: { other } } });
    const rows = ['posts', 'other'].flatMap((channel) =>
      [...'abc'].map((id) => post(channel + id, { channel })),
    );
    await world.import(rows);

    const items = await Promise.all(rows.map(({ id }) => readItem(new Transaction(world.runtime.store), id)));
    expect(new Set(items.map(({ recordKey }) => recordKey.slice(0, 11))).size).toBe(6);
  });

  test('--next takes the earliest slot with no pin, even when asked twice at once', async () => {
    const world = await openWorld(store);
    await world.import([post('first', { at: '2027-01-04 09:00' }), 'open']);
    const results = await Promise.all(['x', 'y'].map((id) => world.import([id], { next: true })));

    expect(results.map(({ items }) => items[0].at).sort()).toEqual([
      '2027-01-04T12:00:00Z',
      '2027-01-04T18:00:00Z',
    ]);
  });

  test('a dry run predicts, and writes nothing', async () => {
    const world = await openWorld(store);
    const { items } = await world.import(['a', post('b', { at: '2027-01-04 10:00' })], { dryRun: true });

    expect(items.map(({ predictedAt }) => predictedAt)).toEqual([
      '2027-01-04T09:00:00Z',
      '2027-01-04T10:00:00Z',
    ]);
    expect([(await world.queue()).items, (await world.slots()).slots]).toEqual([[], []]);
  });
});
