import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MINUTE, rfc3339 } from '../../src/domain/time.ts';
import { exportTo } from '../../src/operations/backup/export.ts';
import { restore } from '../../src/operations/backup/restore.ts';
import { draftCheck } from '../../src/steps/draft-check.ts';
import { select } from '../../src/steps/select.ts';
import { problemsOf, slotAt, tempDir } from '../support/world.ts';
import {
  isPost,
  loseReply,
  loseRequest,
  NO_REPLY,
  openStage,
  reply,
  standIn,
  THREAD,
  threadOf,
} from './stage.ts';

const same = (text) => text;

/** On the stand-in that would take every repeat for a new post. */
async function open(options) {
  const server = await standIn('GoToSocial');
  const { state } = server;
  return {
    ...(await openStage(server, options)),
    server,
    state,
    texts: () => state.statuses.map(({ text }) => text),
  };
}

const backUp = async ({ runtime }) =>
  (await exportTo(runtime, { file: join(tempDir(), 'backup.jsonl') })).file;

function postByHand(state, count) {
  for (let index = 0; index < count; index++) state.post({ text: `By hand ${state.statuses.length}` });
}

test.each(['sqlite', 'dynamodb'])(
  'on %s, a post is found under a hundred that its owner made meanwhile',
  async (store) => {
    const { world, wire, at, state, texts } = await open({ store });
    await world.import([threadOf(same, { langs: 'pt-BR' })]);
    wire.atPost[2] = async (deliver) => {
      await deliver();
      postByHand(state, 100);
      return NO_REPLY;
    };
    await world.runUntil(at(1));
    expect(texts().filter((text) => THREAD.includes(text))).toEqual(THREAD);
    expect(state.statuses[0]).toMatchObject({ language: 'pt', visibility: 'public', sensitive: false });
    expect(Date.parse((await world.item('thread')).publishedAt)).toBe(at());
  },
);

test.each([
  ['before', () => undefined, 2],
  ['after', (deliver) => deliver(), 1],
])(
  'an error of the application %s it saves the post is settled at once, with no lease',
  async (_, land, requests) => {
    const { world, wire, at, texts } = await open();
    await world.import([{ id: 'one', text: 'Hello' }]);
    wire.atPost[1] = async (deliver) => {
      await land(deliver);
      return reply(500, { error: 'Internal Server Error' });
    };
    await world.runUntil(at(0.1));
    expect([texts(), wire.posts().length, await world.outcomes()]).toEqual([
      ['Hello'],
      requests,
      [['published', 'one']],
    ]);
  },
);

test("a 503 from a cache in front of the server is in doubt, and a 429 waits for the server's reset", async () => {
  const { world, wire, at, state } = await open();
  await world.import([{ id: 'one', text: 'Hello' }]);
  const reset = { 'x-ratelimit-reset': new Date(at(10)).toISOString() };
  wire.atPost = {
    1: () => reply(503, 'first byte timeout'),
    2: () => reply(429, { error: 'Too many requests' }, reset),
  };
  await world.runUntil(at(5.9));
  expect(wire.posts()).toHaveLength(1);
  await world.runUntil(at(11));
  expect(state.statuses.map((status) => status.at)).toEqual([at(10)]);
});

test('a private post is found on a server that lists only open ones', async () => {
  const { world, wire, at, state, texts } = await open({ destination: { visibility: 'private' } });
  state.listsOnlyOpen = true;
  await world.import([threadOf(same)]);
  wire.atPost = { 1: loseReply, 3: loseReply };
  await world.runUntil(at(15));
  expect(texts()).toEqual(THREAD);
});

test('a post that the server rewrote is taken for the attempt, rather than sent again', async () => {
  const { world, wire, at, state, texts } = await open();
  await world.import([{ id: 'one', text: 'The harbour opens at noon :anchor:' }]);
  wire.atPost[1] = () => state.post({ text: 'The harbour opens at noon ⚓' }) && NO_REPLY;
  await world.runUntil(at(10));
  expect([texts().length, await world.outcomes()]).toEqual([1, [['published', 'one']]]);
});

test('a refused first post brings a substitute, and a refused later one cuts its thread short', async () => {
  const { world, wire, at, texts } = await open();
  await world.import([{ id: 'rude', text: 'Rude words' }, threadOf(same), { id: 'spare', text: 'Spare' }]);
  const refuse = () => reply(422, { error: 'Validation failed' });
  wire.atPost = { 1: refuse, 3: refuse };
  await world.runUntil(at(1));
  expect(texts()).toEqual([THREAD[0]]);
  expect(await world.item('rude')).toMatchObject({ state: 'held' });
  expect(await world.slot(at())).toMatchObject({
    state: 'substituted',
    code: 'cut_short',
    detail: expect.stringMatching(/1 of its 3 posts.*Validation failed/),
  });
});

test('between two posts a thread cannot be edited, and a pause stops it', async () => {
  const { world, wire, at, texts } = await open();
  await world.import([threadOf(same)]);
  wire.atPost[2] = () => reply(429, { error: 'Too many requests' });
  await world.runUntil(at(0.5));
  expect(await problemsOf(world.cancel({ id: 'thread' }))).toHaveLength(1);
  await world.pause();
  await world.runUntil(at(2));
  expect(texts()).toEqual([THREAD[0]]);
  expect(await world.slot(at())).toMatchObject({
    code: 'cut_short',
    detail: expect.stringContaining('paused'),
  });
});

test.each([
  ['its lease runs out', ({ world, at }) => world.runUntil(at(8))],
  ['a person says that it is absent', ({ world, at }) => world.resolve({ id: slotAt(at()), as: 'absent' })],
])('a second post in doubt at the deadline leaves its slot unconfirmed, until %s', async (_, settle) => {
  const stage = await open({ grace: '1m' });
  const { world, wire, at, texts } = stage;
  await world.import([threadOf(same)]);
  wire.atPost[2] = loseRequest;
  await world.runUntil(at(2));
  expect(await world.slot(at())).toMatchObject({ state: 'unconfirmed' });
  await settle(stage);
  await world.runUntil(at(61));
  expect(await world.slot(at())).toMatchObject({ state: 'published', code: 'cut_short' });
  expect(texts()).toEqual([THREAD[0]]);
  expect((await world.needs()).needs).toContainEqual(
    expect.objectContaining({ code: 'cut_short', itemId: 'thread' }),
  );
});

test('an upload is waited for, and made again if the server has lost it', async () => {
  const { world, wire, at, state, picture } = await open();
  state.processing = 2;
  await world.import([
    { id: 'one', text: '', images: [{ path: await picture('red.png', 'red'), alt: 'Red' }] },
  ]);
  wire.atPost[1] = () => state.media.clear();
  await world.runUntil(at(1));
  expect(state.statuses).toMatchObject([{ media: [{ type: 'image/png', description: 'Red' }] }]);
});

test('a restore finds what went out after its export, however far back, and reads each old page once', async () => {
  const { world, at, server, state, texts } = await open();
  await world.import([threadOf(same), ...['Second', 'Third', 'Fourth'].map((text) => ({ id: text, text }))]);
  const file = await backUp(world);
  await world.runUntil(at(61));
  postByHand(state, 500);

  const next = await openStage(server);
  const destination = next.world.runtime.destination(
    next.world.runtime.settings.channels.get('posts').destination,
  );
  next.world.runtime.destination = () => destination;
  await restore(next.world.runtime, { file });
  expect((await next.world.queue({ state: ['published'] })).items.map(({ id }) => id).sort()).toEqual([
    'Second',
    'thread',
  ]);
  expect(next.wire.requests.length).toBeLessThan(25);
  await next.world.resume();
  await next.world.runUntil(next.at(1));
  expect(texts().filter((text) => !text.startsWith('By hand'))).toEqual([...THREAD, 'Second', 'Third']);
});

test('a store that knows nothing of a send finds it when the slot opens, and takes the next item', async () => {
  const { world, at, state, texts } = await open();
  await world.import(['First', 'Second'].map((text) => ({ id: text, text })));
  state.post({ text: 'First' });
  postByHand(state, 100);
  await world.runUntil(at(1));
  expect(await world.item('First')).toMatchObject({
    state: 'published',
    uri: expect.stringContaining(state.statuses[0].id),
  });
  expect([texts().length, await world.outcomes()]).toEqual([102, [['published', 'Second']]]);
});

test('an export made between two posts is settled by what the thread became, and a repeat of its words still goes out', async () => {
  const { world, wire, at, server, texts } = await open();
  await world.import([threadOf(same), threadOf(same, { id: 'again', allowRepeat: 'Weekly' })]);
  wire.fault = (_, sent) => (isPost(sent) && wire.posts().length === 2 ? reply(429, {}) : undefined);
  await world.runUntil(at(0.5));
  const file = await backUp(world);
  await world.runUntil(at(2));

  const next = await openStage(server);
  await restore(next.world.runtime, { file });
  await next.world.resume();
  await next.world.runUntil(next.at(1));
  expect(await next.world.slot(at())).toMatchObject({ state: 'published', code: 'confirmed' });
  expect(texts()).toEqual([...THREAD, ...THREAD]);
});

test('a history waits out the rate limit, and leaves out direct messages and replies to others', async () => {
  const { world, wire, state } = await open();
  const link = 'https://example.com/a/rather/long/path/that/the/server/cuts/short?a=1&b=2';
  state.post({ text: `Read ${link}\n\n#Tides & more` });
  state.post({ text: 'Between us', visibility: 'direct' });
  state.post({ text: 'I agree', parent: '1' });
  const reset = world.clock.now() + 10 * MINUTE;
  wire.fault = (_, { url }) =>
    url.searchParams.has('max_id') && world.clock.now() < reset
      ? reply(429, {}, { 'x-ratelimit-reset': new Date(reset).toISOString() })
      : undefined;
  expect((await world.importHistory()).items).toMatchObject([{ text: `Read ${link}\n\n#Tides & more` }]);
});

test('a post that is in doubt is not taken for that of a later item with the same words', async () => {
  const { world, wire, at, texts } = await open();
  const greeting = (id, minutes) => ({
    id,
    text: 'Good morning',
    at: rfc3339(at(minutes)),
    allowRepeat: 'A greeting',
  });
  await world.import([greeting('first', 0), greeting('second', 3)]);
  wire.atPost[1] = (deliver) => {
    wire.fault = () => NO_REPLY;
    return loseReply(deliver);
  };
  await world.runUntil(at(0.5));
  wire.fault = undefined;
  // The second slot reads the account before the first has.
  world.clock.set(at(1));
  for (const step of [select, draftCheck]) await step(world.runtime, slotAt(at(3)));
  await world.runUntil(at(10));

  expect(texts()).toEqual(['Good morning', 'Good morning']);
  expect(await world.slot(at(0))).toMatchObject({ itemId: 'first', code: 'confirmed' });
  expect(await world.slot(at(3))).toMatchObject({ itemId: 'second', code: 'sent' });
});
