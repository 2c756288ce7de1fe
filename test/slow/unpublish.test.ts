import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { offersOf } from '../../src/operations/offers.ts';
import { BOTH, openNetworks, statesOf } from '../cross-posts/networks.ts';
import { ALWAYS, monday, openPosting, UNAVAILABLE } from '../support/posting.ts';
import { STORES } from '../support/stores.ts';
import { openWorld, problemsOf, tempDir } from '../support/world.ts';

const THREAD = { id: 'a', text: 'One', thread: ['Two', 'Three'], replies: 'nobody' };
const GONE = { at: expect.any(String), deletedAt: expect.any(String) };

const backUp = async (world) => (await world.exportTo({ file: join(tempDir(), 'backup.jsonl') })).file;

describe('on Bluesky', () => {
  test.each([1, 2, 3, 4])(
    'a thread and its threadgate go, with the answer to deletion %i lost',
    async (lost) => {
      const { world, proxy, account, texts } = await openPosting('sqlite', [THREAD, 'b']);
      await world.runUntil(monday('12:01'));
      let made = 0;
      proxy.before('deleteRecord', () => ++made === lost && proxy.loseReply('deleteRecord'), ALWAYS);
      expect(await world.unpublish({ id: 'a' })).toMatchObject({
        changed: true,
        item: { unpublished: GONE },
      });
      expect([await texts(), await account.threadgates(), made]).toEqual([['Post b'], [], lost + 4]);
    },
  );

  test.each(STORES)(
    'on %s, it is marked before anything is deleted, and asking again finishes it',
    async (store) => {
      const rows = [
        { ...THREAD, evergreen: { after: '1d' } },
        { id: 'b', text: 'An answer', replyTo: 'a' },
      ];
      const { world, proxy, texts } = await openPosting(store, rows);
      const early = await backUp(world);
      await world.runUntil(monday('09:01'));
      await world.unpublish({ id: 'a', dryRun: true });
      expect([proxy.count('deleteRecord'), (await world.item('a')).unpublished]).toEqual([0, null]);

      const outage = proxy.answer('deleteRecord', UNAVAILABLE, ALWAYS);
      expect(await problemsOf(world.unpublish({ id: 'a', reason: 'wrong' }))).toMatchObject([
        { code: 'destination_down' },
      ]);
      expect((await world.item('a')).unpublished).toMatchObject({ deletedAt: null });
      outage.clear();
      await world.unpublish({ id: 'a' });
      expect(await world.unpublish({ id: 'a' })).toMatchObject({ changed: false });
      const { events } = await world.trail({ id: 'a' });
      expect(events.slice(-2).map(({ code }) => code)).toEqual(['unpublished', 'deleted']);

      await world.restore({ file: early });
      await world.resume();
      await world.import(rows, { update: true });
      await world.edit({ id: 'a', fields: { evergreen: true } });
      expect(await problemsOf(world.release({ id: 'a' }))).toMatchObject([{ code: 'unpublished' }]);
      await world.runUntil('2027-01-06T09:01:00Z');
      expect(await texts()).toEqual([]);
      expect(await statesOf(world)).toEqual({ a: 'published', 'a~2': 'cancelled', b: 'held' });
    },
  );

  test("an export carries the mark to a store that has the item's return waiting", async () => {
    const { world, texts, ...bluesky } = await openPosting('sqlite', [
      { ...THREAD, evergreen: { after: '1d' } },
    ]);
    await world.runUntil(monday('09:01'));
    const before = await backUp(world);
    await world.unpublish({ id: 'a' });
    const other = await openWorld('sqlite', { bluesky, now: monday('10:00') });
    await other.restore({ file: before });
    await other.restore({ file: await backUp(world) });
    await other.resume();
    await other.runUntil('2027-01-06T09:01:00Z');
    expect([await texts(), (await other.item('a')).unpublished]).toEqual([[], GONE]);
  });

  test('a repost is taken back, and its post stays', async () => {
    const { world, account, texts } = await openPosting('sqlite', ['a', { id: 'b', repost: 'a' }]);
    await world.runUntil(monday('12:01'));
    expect(await account.reposts()).toHaveLength(1);
    await world.unpublish({ id: 'b' });
    expect([await texts(), await account.reposts()]).toEqual([['Post a'], []]);
  });
});

test('a cross-post is deleted where it has gone out, and cancelled where it has not', async () => {
  const { world, texts } = await openNetworks();
  const row = (id, text, variants) => ({ id, text, channels: BOTH, variants });
  await world.import([
    row('a', 'The tide turns'),
    row('b', 'Boats leave', { posts: { at: monday('18:00') } }),
  ]);
  await world.runUntil(monday('10:01'));
  expect((await world.unpublish({ id: 'a@toots' })).warnings).toMatchObject([{ itemId: 'a@posts' }]);
  expect(await texts()).toEqual({ posts: ['The tide turns'], toots: ['Boats leave'] });
  await world.unpublish({ id: 'a' });
  await world.unpublish({ id: 'b@posts', all: true });
  await world.runUntil(monday('18:01'));
  expect(await texts()).toEqual({ posts: [], toots: [] });
});

test('it refuses what it cannot delete, and is no tool for agents', async () => {
  const world = await openWorld('sqlite');
  await world.import(['a', 'b']);
  await world.runUntil(monday('09:01'));
  expect(await problemsOf(world.unpublish({ id: 'a' }))).toMatchObject([{ code: 'not_deletable' }]);
  expect(await problemsOf(world.unpublish({ id: 'b' }))).toMatchObject([{ code: 'not_published' }]);
  expect((await world.item('a')).unpublished).toBeNull();
  const isOffered = (face) => offersOf(face).some(({ name }) => name === 'unpublish');
  expect([isOffered('http'), isOffered('mcp')]).toEqual([true, false]);
});
