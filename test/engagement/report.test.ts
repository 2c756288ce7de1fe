import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY, HOUR } from '../../src/domain/time.ts';
import { engagementText } from '../../src/faces/cli/render/engagement.ts';
import { Printer } from '../../src/faces/cli/render/printer.ts';
import { OPERATIONS } from '../../src/operations/list.ts';
import { stamped, stillHolds } from '../../src/operations/reports/stamp.ts';
import { settingsSchema } from '../../src/settings/schema.ts';
import { connect } from '../mcp/agent.ts';
import { countsOf, openHistory, readAfter } from './stage.ts';

/** New York's clocks went back on 1 November, so the first three are all on a Sunday at 21:00. */
async function openAutumn(store) {
  const stage = await openHistory(store, { timezone: 'America/New_York', now: '2026-11-12T12:00:00Z' });
  const posts = await stage.history([
    { at: '2026-10-26T01:00:00Z', category: 'Tips', counts: { likeCount: 90, repostCount: 10 } },
    { at: '2026-11-02T02:30:00Z', category: 'tips', counts: { likeCount: 2 } },
    { at: '2026-11-09T02:00:00Z', category: 'tips', counts: { likeCount: 0, repostCount: 0 } },
    { at: '2026-11-09T14:00:00Z', category: 'news', counts: { likeCount: 8, replyCount: 1 } },
    { at: '2026-11-10T14:00:00Z', category: 'tips' },
    { at: '2026-09-01T14:00:00Z', counts: { likeCount: 1000 } },
  ]);
  await readAfter(stage.world);
  return { ...stage, ids: posts.map(({ id }) => id) };
}

test("gives the period's best posts, categories and hours, with the posts behind each figure", async () => {
  const { world, ids } = await openAutumn();
  const { engagement } = await world.report({ best: 2 });
  expect(engagement.items.map(({ id, total }) => [id, total])).toEqual([
    [ids[0], 100],
    [ids[3], 9],
  ]);
  expect(engagement.channels).toMatchObject([{ posts: 4, unknown: 1, median: 5.5, mean: 27.8 }]);
  expect(engagement.categories).toMatchObject([
    { category: 'news', posts: 1, median: 9 },
    {
      category: 'tips',
      posts: 3,
      unknown: 1,
      median: 2,
      mean: 34,
      likes: { posts: 3, total: 92 },
      reposts: { posts: 2, total: 10 },
      quotes: { posts: 0, total: null },
    },
  ]);
  expect(engagement.hours).toMatchObject([
    { day: 'mon', hour: 9, posts: 1 },
    { day: 'tue', hour: 9, posts: 0, unknown: 1, mean: null, median: null },
    { day: 'sun', hour: 21, posts: 3, median: 2 },
  ]);

  const text = engagementText(new Printer(world.runtime.settings, {}), engagement).join('\n');
  expect(text).toContain('The counts of 4 of 5 posts are known.');
  expect(text).toMatch(/Sun 2026-10-25 21:00 +90 +10 +- +- +Post/);
  expect(text).toMatch(/sun 21:00 +3 +2 +34/);
});

test('an agent gets the figures that rank them, and the counts of what it lists', async () => {
  const { world } = await openAutumn();
  const { call: ask } = await connect(world);
  expect((await ask('report', {})).engagement.hours).toEqual([
    { day: 'mon', hour: 9, posts: 1, mean: 9, median: 9 },
    { day: 'sun', hour: 21, posts: 3, mean: 34, median: 2 },
  ]);
  const { items } = await ask('queue', { state: ['published'], limit: 2 });
  expect(items.map(({ engagement }) => engagement)).toEqual([undefined, { likes: 8, replies: 1 }]);
});

test("new counts void the stamp of the queue's last answer", async () => {
  const { world, history } = await openHistory();
  await history([{ age: HOUR, counts: { likeCount: 1 } }]);
  const ask = () =>
    stamped(world.runtime, 7, (runtime) => OPERATIONS.queue(runtime, { state: ['published'], limit: 5 }));
  const before = await ask();
  expect(await stillHolds(world.runtime, before.stamp)).toBe(true);
  await readAfter(world);
  expect(await stillHolds(world.runtime, before.stamp)).toBe(false);
  const after = await ask();
  await readAfter(world);
  expect(await stillHolds(world.runtime, after.stamp)).toBe(true);
});

function rename(world, destination) {
  const channels = { main: { timezone: 'America/New_York', slots: [], destination, formerly: 'posts' } };
  world.runtime = { ...world.runtime, settings: settingsSchema.parse({ channels }) };
}

describe.each(['sqlite', 'dynamodb'])('on %s', (store) => {
  test('counts follow a rename, and go on being read', async () => {
    const { world, ids, destination, appView } = await openAutumn(store);
    rename(world, destination);
    await world.wakeAt(world.clock.now());
    expect(await countsOf(world, ids[0])).toMatchObject({ likes: 90 });
    expect(appView.asked).toHaveLength(1);
    for (const counts of appView.posts.values()) counts.likeCount++;
    await readAfter(world, 7 * DAY);
    expect(await countsOf(world, ids[0])).toMatchObject({ likes: 91 });
  });

  test('counts are restored, under a new name too, and never over newer ones', async () => {
    const { world, ids, appView } = await openAutumn(store);
    const file = join(world.dir, 'export.jsonl');
    await world.exportTo({ file });
    const other = await openHistory(store, { now: '2027-06-01T00:00:00Z' });
    rename(other.world, other.destination);
    await other.world.restore({ file });
    expect(await countsOf(other.world, ids[0])).toEqual(await countsOf(world, ids[0]));

    for (const counts of appView.posts.values()) counts.likeCount++;
    await readAfter(world, 7 * DAY);
    await world.restore({ file });
    expect(await countsOf(world, ids[0])).toMatchObject({ likes: 91 });
  });
});
