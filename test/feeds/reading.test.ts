import { once } from 'node:events';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, rfc3339 } from '../../src/domain/time.ts';
import { Engine } from '../../src/hosts/local/engine.ts';
import { readFeed } from '../../src/operations/feeds/read-feed.ts';
import { settingsSchema } from '../../src/settings/schema.ts';
import { headline, openFeedWorld } from '../support/feeds.ts';
import { STORES } from '../support/stores.ts';

const folder = (path, more) => ({
  timezone: 'UTC',
  slots: ['10:00'],
  destination: { type: 'folder', path },
  ...more,
});

async function following(options, store = 'sqlite') {
  const world = await openFeedWorld(store, options);
  expect((await world.readFeeds()).added).toBe(0);
  return world;
}

test.each(STORES)(
  'on %s the keeper posts a new entry ahead of the stock, and none that was there at first',
  async (store) => {
    const world = await openFeedWorld(store);
    await world.import(['a', 'b', 'c']);
    await world.wakeAt('2027-01-04T08:00:00Z');
    const link = world.publish('new');
    await world.wakeAt('2027-01-04T08:14:00Z');
    expect((await world.feeds()).feeds).toMatchObject([{ lastReadAt: '2027-01-04T08:00:00Z', error: null }]);

    await world.wakeAt('2027-01-04T08:15:00Z');
    await world.runUntil('2027-01-04T18:01:00Z');
    const [first, ...rest] = (await world.queue({ state: ['published'] })).items;
    expect(first).toMatchObject({
      text: `${headline('new')} ${link}`,
      publishedAt: '2027-01-04T09:00:00Z',
      source: { url: link, publishedAt: '2027-01-04T07:00:00Z' },
    });
    expect(rest.map(({ id }) => id)).toEqual(['a', 'b']);
  },
);

test('on one machine a feed that never answers delays no slot, and no other feed', async () => {
  const feeds = ['https://slow.example/feed.xml', 'https://feed.example/feed.xml'].map((url) => ({ url }));
  const world = await openFeedWorld('sqlite', {
    now: '2027-01-04T08:59:45Z',
    lead: '2s',
    settings: { feeds },
  });
  await world.import(['a']);
  const stop = new AbortController();
  const hang = once(stop.signal, 'abort').then(() => ({ kind: 'failed', cause: 'it took too long' }));
  world.runtime.fetch = (url, options) => (url.includes('slow') ? hang : world.site.fetch(url, options));
  world.runtime.observer.transition = ({ state }) => state === 'published' && stop.abort();
  // Time passes only once the other feed has been read.
  const { sleepUntil } = world.clock;
  world.clock.sleepUntil = async (at) => {
    await setImmediate();
    if ((await world.feeds()).feeds[1].lastReadAt) await sleepUntil(at);
  };
  await new Engine(() => world.runtime, world.executions).run(stop.signal);
  expect(await world.slot('2027-01-04T09:00:00Z')).toMatchObject({
    itemId: 'a',
    sentAt: '2027-01-04T09:00:00Z',
  });
});

const everyEntry = (change) => (site) => {
  for (const entry of site.entries) Object.assign(entry, change(entry));
};
const newIds = (site) => Object.assign(site, { idPrefix: 'other-' });
const newDomain = (site) => Object.assign(newIds(site), { origin: 'https://moved.example' });
const newTitles = everyEntry(({ slug }) => ({ title: headline(`${slug} again`) }));
const newDates = everyEntry(({ at }) => ({ at: at + MINUTE }));
const newPaths = everyEntry(({ slug }) => ({ slug: `2027/${slug}` }));

test.each([
  ['is edited', [newTitles, newDates]],
  ['changes its ids', [newIds, newTitles, newDates]],
  ['changes its domain', [newDomain, newDates]],
  ['changes its domain and its titles', [newDomain, newTitles]],
  ['changes its domain and its paths', [newDomain, newPaths]],
  ['keeps nothing but its titles', [newDomain, newPaths, newDates]],
  ['is turned upside down', [(site) => site.entries.reverse()]],
])('a site that %s posts nothing again, and its next entry still counts', async (_, changes) => {
  const world = await following();
  world.publish('cancelled', { at: world.clock.now() - 2 * HOUR });
  await world.cancel({ id: (await world.readFeeds()).items[0].id });
  for (const change of changes) change(world.site);
  world.publish('next', { at: world.clock.now() });
  expect(await world.readFeeds()).toMatchObject({ added: 1, warnings: [] });
  expect(await world.slugs('queued')).toEqual(['next']);
});

test('an entry that leaves the feed and returns is not new, and one with an old title is', async () => {
  const world = await following();
  const entries = world.site.entries.splice(0);
  await world.readFeeds();
  world.site.entries = entries;
  world.publish('this-week', { title: headline('old'), at: world.clock.now() });
  await world.readFeeds();
  expect(await world.slugs('queued')).toEqual(['this-week']);
});

test('one read takes the newest ten, in the order of their dates, and says what it left', async () => {
  const world = await following({ freshness: '30d' });
  world.site.shown = 100;
  const ages = Array.from({ length: 40 }, (_, n) => (n * 7) % 40);
  for (const age of ages) world.publish(`aged-${age}`, { at: world.clock.now() - age * MINUTE });
  const { feeds, warnings } = await world.readFeeds();
  expect(await world.slugs('queued')).toEqual(Array.from({ length: 10 }, (_, n) => `aged-${9 - n}`));
  expect(warnings[0].message).toMatch(/^Left out 30 entries.*only the newest 10.*And 27 more.*--as-new/);
  expect(feeds[0].lastNews).toMatchObject({ added: 10, leftCount: 30, left: { length: 20 } });
  await world.wakeAt(world.clock.now() + 5 * MINUTE);
  expect(world.notices.map(({ kind }) => kind)).toEqual(['entries_left']);
  world.publish('later');
  expect((await world.readFeeds()).added).toBe(1);
});

test('an entry is as old as the earlier of its feed and its page, and a bad one stops no other', async () => {
  const world = await following();
  const now = world.clock.now();
  world.clock.set(now + HOUR);
  world.publish('redated', { pageDate: '2024-05-01T10:00:00Z' });
  world.publish('stale', { at: now - 5 * DAY, pageDate: rfc3339(now) });
  world.publish('earlier-page', { pageDate: '2027-01-04T06:00:00Z' });
  world.publish('undated', { at: undefined });
  world.publish('ahead', { at: now + 9 * HOUR });
  world.publish('garbled', { title: 'Caf\ufffd' });
  const { items, feeds } = await world.readFeeds();
  expect(
    Object.fromEntries(items.map(({ source }) => [source.url.split('/').at(-1), source.publishedAt])),
  ).toEqual({
    'earlier-page': '2027-01-04T06:00:00Z',
    undated: rfc3339(now),
    ahead: rfc3339(now + HOUR),
  });
  expect(feeds[0].lastNews.left.map(({ link, code }) => `${link.split('/').at(-1)} ${code}`).sort()).toEqual([
    'garbled wrong_encoding',
    'redated stale',
    'stale stale',
  ]);
});

test('each channel judges an entry alone, by its own gates, approval and labels', async () => {
  const channels = {
    strict: folder('strict', { freshness: '2h' }),
    checked: folder('checked', { approval: true }),
    pins: folder('pins', { plannedFor: 'pin' }),
  };
  const world = await following({
    feed: { channels: ['strict', 'posts', 'checked', 'pins'] },
    settings: { channels },
  });
  world.publish('new');
  const { items, feeds } = await world.readFeeds();
  expect(items.map(({ channel, lane, predictedAt }) => [channel, lane, predictedAt])).toEqual([
    ['posts', 'planned', '2027-01-04T09:00:00Z'],
    ['checked', 'planned', null],
    ['pins', 'pinned', '2027-01-04T10:00:00Z'],
  ]);
  expect(feeds[0].lastNews.left).toMatchObject([{ channel: 'strict', code: 'stale' }]);
});

test('a feed that keeps failing is one warning, until it has worked again', async () => {
  const world = await following();
  const failFor = async (reads) => {
    world.site.instead = { status: 500 };
    for (let n = 0; n < reads; n++) await world.wakeAt(world.clock.now() + 15 * MINUTE);
    return world.notices.filter(({ kind }) => kind === 'feed_failing');
  };
  expect(await failFor(2)).toEqual([]);
  expect(await failFor(4)).toMatchObject([
    { message: expect.stringMatching(/3 times in a row over 30 min.*answered 500/) },
  ]);
  expect((await world.feeds()).feeds).toMatchObject([
    {
      lastReadAt: '2027-01-04T08:00:00Z',
      failingSince: '2027-01-04T08:15:00Z',
      error: expect.stringContaining('500'),
    },
  ]);
  world.site.instead = undefined;
  world.publish('meanwhile');
  expect(await world.readFeeds()).toMatchObject({ added: 1, feeds: [{ error: null, failingSince: null }] });
  expect(await failFor(3)).toHaveLength(2);
});

test.each([
  [{ status: 429, headers: { 'retry-after': '7200' } }, '2027-01-04T10:00:00Z', 0],
  [{ status: 503, headers: { 'retry-after': '99999999' } }, '2027-01-05T08:00:00Z', 0],
  [{ status: 410 }, '2027-01-05T08:00:00Z', 1],
])('a server that answers %j is left alone until %s', async (answer, nextReadAt, warnings) => {
  const world = await following();
  world.site.instead = answer;
  expect((await world.readFeeds()).feeds).toMatchObject([{ nextReadAt }]);
  await world.wakeAt('2027-01-04T08:30:00Z');
  expect((await world.feeds()).feeds).toMatchObject([{ nextReadAt }]);
  expect(world.notices).toHaveLength(warnings);
});

test('a feed that fails at first still posts nothing when it is first read', async () => {
  const world = await openFeedWorld('sqlite');
  world.site.instead = { status: 200, body: '<rss version="2.0"><channel><item><title>Cut off' };
  expect((await world.readFeeds()).feeds).toMatchObject([
    { lastReadAt: null, error: expect.stringContaining('not a whole') },
  ]);
  world.site.instead = undefined;
  expect((await world.readFeeds()).added).toBe(0);
});

test('a read that is cut short, rehearsed or made twice at once makes each item once, across a rename too', async () => {
  const world = await following();
  for (const slug of ['one', 'two', 'three']) world.publish(slug);
  expect((await world.readFeeds({ dryRun: true })).added).toBe(3);
  let turns = 2;
  await readFeed(world.runtime, world.runtime.settings.feeds[0], { mayGoOn: async () => turns-- > 0 });
  const [made, ...others] = (await world.queue()).items;
  expect(others).toEqual([]);
  await world.cancel({ id: made.id });

  world.runtime.settings = settingsSchema.parse({
    channels: { renamed: folder('out', { formerly: 'posts' }) },
    feeds: [{ url: world.site.url, channels: ['posts'] }],
  });
  await Promise.all([world.readFeeds(), world.readFeeds()]);
  expect((await world.slugs('queued')).sort()).toEqual(['three', 'two']);
});

test.each(STORES)(
  'on %s a restore from an older export holds what may have gone out, and posts what comes after',
  async (store) => {
    const lost = await following();
    const file = join(lost.dir, 'export.jsonl');
    lost.publish('before');
    await lost.readFeeds();
    await lost.runUntil('2027-01-04T09:01:00Z');
    await lost.exportTo({ file });
    lost.publish('between');
    await lost.readFeeds();
    await lost.runUntil('2027-01-04T12:01:00Z');
    expect(await lost.slugs('published')).toEqual(['before', 'between']);
    expect((await lost.restore({ file })).warnings).toEqual([]);

    const world = await openFeedWorld(store, { site: lost.site, now: '2027-01-04T13:00:00Z' });
    expect((await world.restore({ file })).warnings).toMatchObject([{ code: 'maybe_sent' }]);
    await world.resume();
    world.publish('after');
    await world.runUntil('2027-01-05T12:01:00Z');
    expect(await world.slugs('published')).toEqual(['before', 'after']);
    expect(await world.slugs('held')).toEqual(['between']);
  },
);

test('if the feed is down during a restore, its dates tell what came after', async () => {
  const lost = await following();
  const file = join(lost.dir, 'export.jsonl');
  await lost.exportTo({ file });
  lost.publish('between');
  const world = await openFeedWorld('sqlite', { site: lost.site, now: '2027-01-04T13:00:00Z' });
  world.site.instead = { status: 502 };
  expect((await world.restore({ file })).warnings).toMatchObject([{ code: 'feed_unreachable' }]);
  world.site.instead = undefined;
  world.clock.set('2027-01-04T15:00:00Z');
  world.publish('after');
  await world.readFeeds();
  expect([await world.slugs('held'), await world.slugs('queued')]).toEqual([['between'], ['after']]);
});
