import { describe, expect, test } from 'vitest';
import { loseReply, openStage, reply, standIn } from '../mastodon/stage.ts';
import { monday, openPosting } from '../support/posting.ts';
import { problemsOf } from '../support/world.ts';
import { BOTH, openNetworks } from './networks.ts';
import { onMastodon } from './on-mastodon.ts';

const refTo = ({ uri, cid }) => ({ uri, cid });
const LIVE = { id: 'live', text: 'Kick-off', thread: ['The teams'], topic: 'final' };

test("a cross-post's reply waits for the post, and goes on from the end of each network's own thread", async () => {
  const { world, account, server } = await openNetworks();
  const goal = { id: 'goal', text: 'A goal', replyTo: 'live', topic: 'final' };
  const { warnings } = await world.import([goal, LIVE], { channel: BOTH.join() });
  expect(warnings).toMatchObject(BOTH.map((channel) => ({ code: 'awaits_post', channel })));
  await world.runUntil(monday('12:01'));

  const [first, second, third] = await account.posts();
  expect(third.value).toMatchObject({ text: 'A goal', reply: { root: refTo(first), parent: refTo(second) } });
  expect(server.statuses.map(({ parent }) => parent)).toEqual([
    null,
    ...server.statuses.slice(0, 2).map(({ id }) => id),
  ]);
});

test('a reply can be posted now, in the second that its post went out', async () => {
  const { world, texts } = await openNetworks();
  await world.postNow({ row: { id: 'live', text: 'Kick-off', channels: BOTH }, session: 'one' });
  await world.postNow({ row: { text: 'A goal', replyTo: 'live', channels: BOTH }, session: 'two' });
  expect(await texts()).toEqual({ posts: ['Kick-off', 'A goal'], toots: ['Kick-off', 'A goal'] });
});

test('what names no post on its own network is refused, and a quote becomes a link there', async () => {
  const { world, account } = await openNetworks();
  const { uri, rkey } = await account.post({ text: 'By hand' });
  const rows = [
    { id: 'only', channel: 'posts', text: 'Only on one' },
    { channel: 'toots', text: 'An answer', replyTo: 'only' },
    { channels: BOTH, text: 'Another', replyTo: uri },
    { channel: 'posts', text: 'A third', replyTo: 'nothing' },
    { channel: 'posts', text: 'Words too', repost: uri },
  ];
  expect(await problemsOf(world.import(rows))).toMatchObject([
    { row: 2, code: 'other_network' },
    { row: 3, code: 'other_network', channel: 'toots' },
    { row: 4, code: 'unknown_post' },
    { row: 5, code: 'repost_with_content' },
  ]);
  const { items } = await world.import([{ channels: BOTH, text: 'Well said', quote: uri }]);
  expect(items.map(({ text, quote }) => [text, quote])).toEqual([
    ['Well said', uri],
    [`Well said\n\nhttps://bsky.app/profile/${account.did}/post/${rkey}`, undefined],
  ]);
});

describe('on Bluesky', () => {
  test("a reply to another's reply takes that one's root, with an answer lost at each request", async () => {
    const { world, pds, proxy, account } = await openPosting('sqlite', [], { grace: '5m' });
    const stranger = await pds.createAccount();
    const root = refTo(await stranger.post({ text: 'A question' }));
    const parent = await stranger.post({ text: 'More of it', reply: { root, parent: root } });
    const replyTo = `https://bsky.app/profile/${stranger.handle}/post/${parent.rkey}`;
    await world.import([{ id: 'a', text: 'An answer', thread: ['And more'], replyTo, replies: 'nobody' }]);
    await stranger.rename(`moved-${parent.rkey.slice(-8)}`);
    proxy.loseReply('getRecord', { times: 3 });
    for (const method of ['getLatestCommit', 'applyWrites']) proxy.loseReply(method);
    await world.runUntil(monday('09:06'));

    const posts = await account.posts();
    expect(posts.map(({ value }) => value.reply)).toEqual([
      { root, parent: refTo(parent) },
      { root, parent: refTo(posts[0]) },
    ]);
    expect(await account.threadgates()).toEqual([]);
    expect(await world.outcomes()).toEqual([['published', 'a']]);
  });

  test('a reply to a post that is gone, or takes none, is held and its slot filled', async () => {
    const closed = await openPosting('sqlite', [{ id: 'closed', text: 'No replies', replies: 'nobody' }]);
    await closed.world.runUntil(monday('09:01'));
    const { uri } = await closed.world.item('closed');
    const { world, texts } = await openPosting('sqlite', [
      { id: 'a', text: 'An answer', replyTo: uri },
      { id: 'b', text: 'Too late', replyTo: uri.replace(/\w+$/, '3jzfcijpj2z2a') },
      'c',
    ]);
    await world.runUntil(monday('09:01'));
    expect((await world.item('a')).reason).toContain('takes no replies');
    expect((await world.item('b')).reason).toContain('is deleted or cannot be found');
    expect(await texts()).toEqual(['Post c']);
  });

  test('a repost is written once though its answer is lost, and one made again takes its place', async () => {
    const again = { id: 'again', repost: 'live' };
    const { world, proxy, account } = await openPosting('sqlite', [LIVE, { id: 'boost', repost: 'live' }]);
    expect(await problemsOf(world.import([again]))).toMatchObject([{ check: 'duplicate' }]);
    await world.import([{ ...again, allowRepeat: 'for the evening' }]);
    proxy.loseReply('createRecord');
    await world.runUntil(monday('12:01'));
    const [first] = await account.posts();
    const { uri } = await world.item('boost');
    expect(await account.reposts()).toMatchObject([{ uri, value: { subject: refTo(first) } }]);
    expect(proxy.count('createRecord')).toBe(1);

    await world.runUntil(monday('18:01'));
    expect(await account.reposts()).toMatchObject([{ uri: (await world.item('again')).uri }]);
  });
});

describe('on Mastodon as GoToSocial', () => onMastodon('GoToSocial'));

test('a token that may not search costs the reply, and not its slot', async () => {
  const server = await standIn('4.6');
  server.state.scopes = ['read:accounts', 'read:statuses', 'write'];
  const { world, at } = await openStage(server);
  const own = server.state.post({ text: 'By hand' });
  await world.import([
    { id: 'far', text: 'An answer', replyTo: 'https://elsewhere.test/@ann/1' },
    { id: 'near', text: 'A postscript', replyTo: `${server.url}/@slotline/${own.id}` },
  ]);
  await world.runUntil(at(1));
  expect((await world.item('far')).reason).toContain('read:search');
  expect(server.state.statuses[1]).toMatchObject({ text: 'A postscript', parent: own.id });
});

test("a post in doubt is found where, as on snac, another's boost of it is listed in its place", async () => {
  const server = await standIn('GoToSocial');
  const { world, wire, at } = await openStage(server);
  await world.import(['a']);
  wire.atPost[1] = loseReply;
  const boosted = (reblog) => ({
    ...reblog,
    id: `b${reblog.id}`,
    account: { id: 'ann' },
    content: '',
    reblog,
  });
  wire.fault = async (deliver, { url }) =>
    /accounts.*statuses/.test(url.pathname)
      ? reply(200, JSON.parse((await deliver()).text).map(boosted))
      : undefined;
  await world.runUntil(at(14));
  expect(server.state.statuses).toHaveLength(1);
  expect(await world.outcomes()).toEqual([['published', 'a']]);
});
