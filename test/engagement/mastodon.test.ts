import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, rfc3339 } from '../../src/domain/time.ts';
import { openStage, standIn } from '../mastodon/stage.ts';
import { countsOf, readAfter } from './stage.ts';

async function withHistory(mode, length) {
  const server = await standIn(mode);
  const { world, wire } = await openStage(server, { slots: [] });
  for (let n = 0; n < length; n++)
    server.state.post({
      text: `Note ${n}`,
      at: world.clock.now() - 30 * DAY + n * HOUR,
      counts: { favourites_count: n },
    });
  await world.importHistory();
  wire.requests.length = 0;
  const reads = () => wire.requests.filter(({ url }) => url.pathname.startsWith('/api/v1/statuses'));
  return { world, wire, reads, state: server.state };
}

test("a slot's post is read by the keeper, and a count that the server lacks is unknown", async () => {
  const server = await standIn('4.5');
  const { world, at } = await openStage(server);
  await world.import(['tide']);
  await world.runUntil(at(1));
  server.state.statuses[0].counts = { favourites_count: 4, reblogs_count: 2, replies_count: 1 };
  await world.wakeAt(at(40));
  expect(await countsOf(world, 'tide')).toMatchObject({
    likes: 4,
    reposts: 2,
    replies: 1,
    quotes: null,
    total: 7,
  });
});

test.each([
  ['4.7.2', 2],
  ['GoToSocial', 26],
])('on %s, 25 imported posts take %i requests, and a deleted one is unknown', async (mode, requests) => {
  const { world, reads, state } = await withHistory(mode, 25);
  const destination = world.runtime.destination(world.runtime.settings.channels.get('posts').destination);
  world.runtime.destination = () => destination;
  state.statuses.splice(3, 1);
  await readAfter(world);
  await readAfter(world, 1);
  expect(reads()).toHaveLength(requests);
  const likes = (await world.queue()).items.map(({ engagement }) => engagement?.likes);
  expect(likes).toEqual(Array.from({ length: 25 }, (_, n) => (n === 3 ? undefined : n)));
});

test("it stops while half of the token's rate limit is left for the slots", async () => {
  const { world, wire, reads } = await withHistory('4.7.2', 45);
  const reset = rfc3339(world.clock.now() + 4 * MINUTE);
  wire.fault = async (deliver) => ({
    ...(await deliver()),
    headers: new Headers({ 'x-ratelimit-remaining': '150', 'x-ratelimit-reset': reset }),
  });
  await readAfter(world);
  await readAfter(world, MINUTE);
  expect(reads()).toHaveLength(1);
  await readAfter(world, 4 * MINUTE);
  expect((await world.report({ days: 60 })).engagement.channels).toMatchObject([{ posts: 45, unknown: 0 }]);
});
