import { expect, test } from 'vitest';
import { problemsOf } from '../support/world.ts';
import { isPost, loseReply, loseRequest, NO_REPLY, openStage, reply, THREAD, threadOf } from './stage.ts';

const textsOf = (statuses) => statuses.map(({ text }) => text);

function expectChain(statuses, texts = THREAD) {
  expect(textsOf(statuses)).toEqual(texts);
  expect(statuses.map((status) => status.in_reply_to_id ?? null)).toEqual([
    null,
    ...statuses.slice(0, -1).map(({ id }) => id),
  ]);
}

/** What must hold on any server with Mastodon's API. It uses only that API, so it runs on a real one as it stands. */
export function contract(openServer) {
  const stage = async (options) => openStage(await openServer(), options);

  test('a post goes out on the second, with its warning, visibility and language', async () => {
    const { world, wire, own, at, statuses } = await stage();
    const text = own('Ça va & <b>bien</b>? 潮');
    await world.import([{ id: 'one', text, spoiler: 'Tides', visibility: 'unlisted', langs: ['fr'] }]);
    await world.runUntil(at(1));

    const [status, ...more] = await statuses();
    expect(more).toEqual([]);
    expect(status).toMatchObject({
      spoiler_text: 'Tides',
      sensitive: true,
      visibility: 'unlisted',
    });
    // snac says of every status that it is in English.
    expect(JSON.parse(wire.posts()[0].body).language).toBe('fr');
    expect(await world.slot(at())).toMatchObject({ state: 'published', uri: status.url });
    expect(Date.parse((await world.slot(at())).sentAt)).toBe(at());
  });

  test('each post of a thread has its own images and alt text', async () => {
    const { world, own, at, statuses, picture } = await stage();
    const image = async (colour) => ({ path: await picture(`${colour}.png`, colour), alt: `All ${colour}` });
    const thread = [own(THREAD[1]), { text: own(THREAD[2]), images: [await image('blue')] }];
    await world.import([threadOf(own, { images: [await image('red'), await image('green')], thread })]);
    await world.runUntil(at(1));

    const out = await statuses();
    expectChain(out);
    expect(out.map((status) => status.media_attachments.map(({ description }) => description))).toEqual([
      ['All red', 'All green'],
      [],
      ['All blue'],
    ]);
  });

  test('whichever reply is lost in the run of a three-post thread, each post goes out once and in order', async () => {
    let struck = 0;
    for (let lost = 1; struck === lost - 1; lost++) {
      const { world, wire, own, at, statuses } = await stage();
      await world.import([threadOf(own)]);
      const before = wire.requests.length;
      wire.fault = (deliver) => {
        if (wire.requests.length - before !== lost) return undefined;
        struck++;
        return loseReply(deliver);
      };
      await world.runUntil(at(1));

      expectChain(await statuses());
      expect(wire.posts()).toHaveLength(3);
      expect(await world.outcomes()).toEqual([['published', 'thread']]);
    }
    expect(struck).toBeGreaterThanOrEqual(10);
  });

  test.each([1, 2, 3])(
    'post %i, lost on its way, is sent again only when its lease has run out',
    async (number) => {
      const { world, wire, own, at, statuses } = await stage();
      await world.import([threadOf(own)]);
      wire.atPost[number] = loseRequest;
      await world.runUntil(at(5.5));
      expect(wire.posts()).toHaveLength(number);

      await world.runUntil(at(8));
      expectChain(await statuses());
      const keys = wire.posts().map(({ headers }) => headers['idempotency-key']);
      expect([new Set(keys).size, keys[number]]).toEqual([3, keys[number - 1]]);
    },
  );

  test('a post that lands minutes after a gateway gave up on it is found, and the thread goes on from it', async () => {
    const { world, wire, own, at, statuses } = await stage();
    await world.import([threadOf(own)]);
    const late = [];
    wire.atPost[2] = (deliver) => {
      late.push(deliver);
      return reply(504, '<html>Gateway Time-out</html>');
    };
    await world.runUntil(at(4));
    await late[0]();
    await world.runUntil(at(10));

    expectChain(await statuses());
    expect(wire.posts()).toHaveLength(3);
  });

  test.each([
    [
      'links, tags and line breaks',
      'Read https://www.example.com/a/rather/long/path/to/the%20page?x=1&y=é.\n\n#Tides\nend',
    ],
    ['what some servers take for markup', '*Bold* `code` [docs](https://example.com/docs) <3 :-D\n- a\n- b'],
  ])('a post with %s is recognised when its reply is lost', async (_, text) => {
    const { world, wire, own, at, statuses } = await stage();
    await world.import([{ id: 'one', text: own(text) }]);
    wire.atPost[1] = loseReply;
    await world.runUntil(at(10));

    expect(await statuses()).toHaveLength(1);
    expect(await world.outcomes()).toEqual([['published', 'one']]);
  });

  test('a thread for followers only is recognised too', async () => {
    const { world, wire, own, at } = await stage();
    await world.import([threadOf(own, { visibility: 'private' })]);
    wire.atPost = { 1: loseReply, 2: loseReply };
    await world.runUntil(at(14));

    expect(wire.posts()).toHaveLength(3);
    expect(await world.slot(at())).toMatchObject({ state: 'published', code: 'sent' });
  });

  test('the same words may go out again on purpose, even if the request is lost', async () => {
    const { world, wire, own, at, statuses } = await stage();
    const text = own('Good morning');
    await world.import([
      { id: 'monday', text },
      { id: 'tuesday', text, allowRepeat: 'A greeting' },
    ]);
    wire.atPost[2] = loseRequest;
    await world.runUntil(at(70));

    expect(textsOf(await statuses())).toEqual(['Good morning', 'Good morning']);
    expect(await world.outcomes()).toEqual([
      ['published', 'monday'],
      ['published', 'tuesday'],
    ]);
  });

  test('a thread that the deadline cuts short is published as it stands, and never sent again', async () => {
    const { world, wire, own, at, statuses } = await stage();
    await world.import([threadOf(own), { id: 'next', text: own('Something else') }]);
    wire.fault = (_, sent) =>
      isPost(sent) && wire.posts().length > 2 ? { ...NO_REPLY, mayHaveArrived: false } : undefined;
    await world.runUntil(at(20));
    wire.fault = undefined;
    await world.runUntil(at(61));

    const out = await statuses();
    expect(textsOf(out)).toEqual([THREAD[0], THREAD[1], 'Something else']);
    expect(await world.slot(at())).toMatchObject({
      state: 'published',
      code: 'cut_short',
      uri: out[0].url,
      detail: expect.stringContaining('cut short after 2 of its 3 posts'),
    });
    expect(world.notices.map(({ kind }) => kind)).toEqual(['cut_short']);
  });

  test("intake goes by the server's own limit", async () => {
    const { world, get } = await stage();
    const instance = (await get('../v2/instance').catch(() => ({}))).configuration;
    const limit = (instance ?? (await get('instance')).configuration).statuses.max_characters;
    expect((await world.channels()).channels[0].textLimit).toEqual({ limit, unit: 'characters' });
    expect(await world.import([{ text: 'a'.repeat(limit) }])).toMatchObject({ added: 1 });
    expect(await problemsOf(world.import([{ text: 'b'.repeat(limit + 1) }]))).toMatchObject([
      { code: 'too_long' },
    ]);
  });

  test("the account's history is read with its threads whole, less what Slotline sent", async () => {
    const server = await openServer();
    const earlier = await openStage(server);
    await earlier.world.import([threadOf(earlier.own)]);
    await earlier.world.runUntil(earlier.at(1));
    const { world, own, at } = await openStage(server);
    await world.import([{ id: 'ours', text: own('Sent from here') }]);
    await world.runUntil(at(1));

    const { items } = await world.importHistory();
    expect(items.filter(({ text }) => text === own('Sent from here'))).toEqual([]);
    expect(items.filter(({ text }) => text === earlier.own(THREAD[0]))).toMatchObject([
      { state: 'published', thread: THREAD.slice(1).map((text) => ({ text: earlier.own(text) })) },
    ]);
    expect(await world.importHistory()).toMatchObject({ added: 0 });
  });

  test('a reply and a boost go out once though their answers are lost, and can be unpublished', async () => {
    const { world, wire, own, at, get, statuses } = await stage();
    const goal = { id: 'goal', text: own('A goal'), replyTo: 'live' };
    await world.import([{ id: 'live', text: own('Kick-off') }, goal, { id: 'boost', repost: 'live' }]);
    const asked = new Set();
    wire.fault = (deliver, { method, url, body }) => {
      const request = `${method} ${url} ${body}`;
      return method === 'GET' || asked.has(request) || !asked.add(request) ? undefined : loseReply(deliver);
    };
    await world.runUntil(at(70));
    const out = await statuses();
    expectChain(out, ['Kick-off', 'A goal']);
    await world.runUntil(at(130));
    const isBoosted = async () => (await get(`statuses/${out[0].id}`)).reblogged;
    expect([await isBoosted(), (await world.item('boost')).state]).toEqual([true, 'published']);

    await world.unpublish({ id: 'boost' });
    expect(await isBoosted()).toBe(false);
    await world.unpublish({ id: 'goal' });
    expect(textsOf(await statuses())).toEqual(['Kick-off']);
  });

  test('a wrong token is a failed login, and the item keeps its place', async () => {
    const { world, own, at } = await openStage({ ...(await openServer()), token: 'wrong' }, { grace: '5s' });
    await world.import([{ id: 'one', text: own('Hello') }]);
    await world.runUntil(at(1));

    expect(await world.outcomes()).toEqual([['breached', 'login_failed']]);
    expect(await world.item('one')).toMatchObject({ state: 'queued' });
  });
}
