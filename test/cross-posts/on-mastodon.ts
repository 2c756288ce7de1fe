import { expect, test } from 'vitest';
import { loseReply, loseRequest, openStage, standIn, threadOf } from '../mastodon/stage.ts';

/** Replies, boosts and deletions, on the stand-in in one mode. */
export function onMastodon(mode) {
  const address = 'https://elsewhere.test/@ann/1';

  /** Runs the row with `fault` at each of its requests in turn, and then at none. */
  async function atEachRequest(row, fault, check) {
    for (let [at, isStruck] = [1, true]; isStruck; at++) {
      const server = await standIn(mode);
      const { world, wire, at: slot } = await openStage(server);
      const theirs = server.state.postElsewhere(address, { text: 'A question', visibility: 'unlisted' });
      await world.import([{ id: 'a', ...row }]);
      const target = wire.requests.length + at;
      wire.fault = (deliver) => (wire.requests.length === target ? fault(deliver) : undefined);
      await world.runUntil(slot(14));
      check(server.state.statuses, theirs);
      expect(await world.outcomes()).toEqual([['published', 'a']]);
      isStruck = wire.requests.length >= target;
    }
  }

  test("a reply to another server's post goes out once, no more widely than that, whichever answer is lost", () =>
    atEachRequest({ text: 'An answer', replyTo: address }, loseReply, (statuses, { id }) =>
      expect(statuses).toMatchObject([{ text: 'An answer', parent: id, visibility: 'unlisted' }]),
    ));

  test('so does a boost', () =>
    atEachRequest({ repost: address }, loseReply, (statuses, { id }) =>
      expect(statuses).toMatchObject([{ boosts: id }]),
    ));

  test('a boost made again takes the place of the first, though its request is lost', async () => {
    const server = await standIn(mode);
    const { world, wire, at } = await openStage(server);
    await world.import([
      { id: 'live', text: 'Kick-off', thread: ['The teams'] },
      { id: 'boost', repost: 'live' },
      { id: 'again', repost: 'live', allowRepeat: 'later' },
    ]);
    await world.runUntil(at(61));
    wire.fault = (_, { url }) => {
      if (!url.pathname.endsWith('/reblog')) return undefined;
      wire.fault = undefined;
      return loseRequest();
    };
    await world.runUntil(at(134));
    const [first, , ...boosts] = server.state.statuses;
    expect(boosts).toMatchObject([{ boosts: first.id }]);
    expect(boosts[0].at).toBeGreaterThan(at(120));
  });

  test('a boost and a thread are unpublished, whichever answer is lost', async () => {
    for (const lost of [1, 2, 3, 4]) {
      const server = await standIn(mode);
      const { world, wire, at } = await openStage(server);
      await world.import([threadOf((text) => text), { id: 'boost', repost: 'thread' }, 'kept']);
      await world.runUntil(at(121));
      let writes = 0;
      wire.fault = (deliver, { method }) =>
        method !== 'GET' && ++writes === lost ? loseReply(deliver) : undefined;
      await world.unpublish({ id: 'boost' });
      expect(server.state.statuses).toHaveLength(4);
      expect((await world.unpublish({ id: 'thread' })).item.unpublished.deletedAt).toEqual(
        expect.any(String),
      );
      expect(server.state.statuses).toMatchObject([{ text: 'Post kept' }]);
    }
  });
}
