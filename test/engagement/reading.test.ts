import { describe, expect, test } from 'vitest';
import { appViewOf } from '../../src/destinations/bluesky/engagement.ts';
import { DAY, HOUR, MINUTE } from '../../src/domain/time.ts';
import { freshBluesky } from '../support/bluesky.ts';
import { openWorld } from '../support/world.ts';
import { appViewForTest, countsOf, openHistory, readAfter } from './stage.ts';

const liked = (likeCount) => ({ likeCount, repostCount: 0, replyCount: 0, quoteCount: 0 });

test("the keeper reads a slot's post, and one that was imported from the account", async () => {
  const [bluesky, appView] = await Promise.all([freshBluesky(), appViewForTest()]);
  const destination = { ...bluesky.target, appView: appView.url };
  const world = await openWorld('sqlite', { bluesky, destination, slots: ['09:00'] });
  await world.import(['tide']);
  await world.runUntil('2027-01-04T09:20:00Z');
  expect(appView.asked).toEqual([]);

  const { uri } = await world.item('tide');
  appView.posts.set(uri, { likeCount: 7, repostCount: 2, replyCount: 0, quoteCount: 1 });
  await world.wakeAt('2027-01-04T09:35:00Z');
  const counts = { likes: 7, reposts: 2, replies: 0, quotes: 1, total: 10, readAt: '2027-01-04T09:35:00Z' };
  expect(await countsOf(world, 'tide')).toEqual(counts);

  const later = await openWorld('sqlite', { bluesky, destination, slots: [], now: '2027-02-01T08:00:00Z' });
  await later.wakeAt('2027-02-01T08:00:00Z');
  await later.importHistory();
  await later.wakeAt('2027-02-01T08:10:00Z');
  expect((await later.queue()).items).toMatchObject([{ engagement: { likes: 7 } }]);
});

describe.each(['sqlite', 'dynamodb'])('on %s', (store) => {
  test('what an answer leaves out is unknown, and what was known of it stands', async () => {
    const { world, appView, history } = await openHistory(store);
    const [missing, partial, deleted] = await history([
      { age: HOUR },
      { age: HOUR, counts: { likeCount: 0, repostCount: -1, replyCount: 'many' } },
      { age: HOUR, counts: liked(5) },
    ]);
    await readAfter(world);
    expect(await countsOf(world, missing.id)).toBeNull();
    const unknown = { reposts: null, replies: null, quotes: null };
    expect(await countsOf(world, partial.id)).toMatchObject({ likes: 0, ...unknown });

    appView.posts.delete(deleted.uri);
    appView.posts.set(partial.uri, { repostCount: 3 });
    await readAfter(world, HOUR);
    expect(await countsOf(world, deleted.id)).toMatchObject({ likes: 5, readAt: '2027-01-04T08:00:00Z' });
    expect(await countsOf(world, partial.id)).toMatchObject({ likes: 0, reposts: 3, replies: null });
  });
});

test('a post is read less often as it ages, and not after 90 days', async () => {
  const { world, appView, history } = await openHistory();
  await history([{ age: 0, counts: liked(1) }]);
  const ages = [];
  for (let age = 1; age <= 110 * 24; age++) {
    await readAfter(world, HOUR);
    if (appView.asked.length > ages.length) ages.push(age);
  }
  const gapsIn = (from, to) => {
    const within = ages.filter((age) => age >= from && age < to);
    return [...new Set(within.slice(1).map((age, index) => age - within[index]))];
  };
  expect([gapsIn(0, 6), gapsIn(6, 48), gapsIn(48, 336), gapsIn(336, 9999)]).toEqual([[1], [6], [24], [168]]);
  expect(ages.at(-1) / 24).toSatisfy((days) => days >= 83 && days < 90);
});

test('a long history is read newest first, 25 to a request and 20 requests to a run', async () => {
  const { world, appView, history } = await openHistory();
  const posts = await history(Array.from({ length: 510 }, (_, n) => ({ age: 20 * DAY + n * HOUR })));
  await readAfter(world);
  expect(appView.asked.map(({ length }) => length)).toEqual(Array(20).fill(25));
  await readAfter(world, 10 * MINUTE);
  await readAfter(world, 10 * MINUTE);
  expect(appView.asked.flat()).toEqual(posts.map(({ uri }) => uri));
});

test('with nothing due a run makes two reads and no write, and older history is never touched', async () => {
  const { world, appView, history } = await openHistory();
  await history([{ age: 20 * DAY }, ...Array.from({ length: 30 }, (_, n) => ({ age: (91 + n) * DAY }))]);
  const { store } = world.runtime;
  const calls = [];
  const noting =
    (name) =>
    async (...given) => {
      const result = await store[name](...given);
      calls.push(name === 'query' ? result.length : name);
      return result;
    };
  world.runtime.store = { get: noting('get'), query: noting('query'), commit: noting('commit') };
  await readAfter(world);
  expect(calls.splice(0)).toEqual(['get', 1, 0, 'commit']);
  await readAfter(world, 10 * MINUTE);
  expect(calls).toEqual(['get', 0]);
  expect(appView.asked).toHaveLength(1);
});

test('a rate limit is waited out, and the report tells of it until a read succeeds', async () => {
  const { world, appView, history } = await openHistory();
  const [post] = await history([{ age: 3 * DAY, counts: liked(4) }]);
  const reset = (world.clock.now() + 2 * HOUR) / 1000;
  appView.failure = { status: 429, headers: { 'ratelimit-reset': `${reset}` } };
  await readAfter(world);
  appView.failure = undefined;
  await readAfter(world, HOUR);
  expect(appView.asked).toHaveLength(1);
  const channel = async () => (await world.report()).engagement.channels[0];
  expect(await channel()).toMatchObject({ unknown: 1, trouble: expect.stringContaining('429') });

  await readAfter(world, HOUR);
  expect(await countsOf(world, post.id)).toMatchObject({ likes: 4 });
  expect(await channel()).toMatchObject({ posts: 1, trouble: null });
});

test('history from a file, which has no address, spoils no batch', async () => {
  const { world, appView, history } = await openHistory();
  const [post] = await history([{ age: DAY }, { age: DAY, id: 'posts-17' }, { age: DAY, id: 'spring' }]);
  await readAfter(world);
  expect(appView.asked).toEqual([[post.uri]]);
});

test.each([
  [{}, 'https://public.api.bsky.app'],
  [{ service: 'https://pds.example.com' }, 'https://public.api.bsky.app'],
  [{ service: 'http://127.0.0.1:2583' }, undefined],
  [{ resolver: 'http://localhost:2583' }, undefined],
  [{ directory: 'https://plc.example.com' }, undefined],
  [{ handle: 'me.test' }, undefined],
  [{ appView: false }, undefined],
  [{ handle: 'me.test', appView: 'http://127.0.0.1:9' }, 'http://127.0.0.1:9'],
])('with the settings %j the AppView is %s', (settings, expected) => {
  expect(appViewOf({ handle: 'me.example.com', ...settings })).toBe(expected);
});

test('a run writes no row that a slot or a change of the queue depends on', async () => {
  const { world, history } = await openHistory();
  await history([{ age: HOUR, counts: liked(1) }]);
  const { store } = world.runtime;
  const written = [];
  const commit = (id, writes) => {
    written.push(...writes.map(({ key }) => (key.pk === 'channel#posts' ? key.sk : key.pk)));
    return store.commit(id, writes);
  };
  world.runtime.store = { ...store, commit };
  await readAfter(world);
  expect(new Set(written)).toEqual(new Set(['engagement#posts', 'counting']));
});
