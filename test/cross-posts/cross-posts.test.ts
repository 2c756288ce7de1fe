import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { connect } from '../mcp/agent.ts';
import { openDesk } from '../stock-files/desk.ts';
import { openCli } from '../support/cli.ts';
import { openFeedWorld } from '../support/feeds.ts';
import { failWrites, monday } from '../support/posting.ts';
import { STORES } from '../support/stores.ts';
import { problemsOf, tempDir } from '../support/world.ts';
import { BOTH, openNetworks, statesOf } from './networks.ts';

const LAUNCH = {
  id: 'launch',
  channels: BOTH,
  text: 'It has shipped',
  variants: { toots: 'Out now #release' },
};
const TOOTS = { timezone: 'UTC', slots: ['10:00'], destination: { type: 'folder', path: 'toots' } };

const twoFolders = (store = 'sqlite', options = {}) =>
  openDesk(store, { ...options, settings: { channels: { toots: { ...TOOTS, ...options } } } });

const listed = async (world, ...fields) =>
  (await world.queue()).items.map((item) => fields.map((field) => item[field]));

describe('on both networks', () => {
  test("one network's outage does not hold back the other, and each gets the post once", async () => {
    const { world, proxy, texts, account, server } = await openNetworks();
    const own = { spoiler: 'News', visibility: 'unlisted', replies: 'nobody', card: false };
    await world.import([{ ...LAUNCH, ...own }]);
    failWrites(proxy);
    await world.runUntil(monday('09:01'));
    expect(await texts()).toEqual({ posts: [], toots: ['Out now #release'] });

    proxy.clear();
    expect(await world.import([{ ...LAUNCH, ...own }])).toMatchObject({ added: 0, skipped: 2 });
    await world.runUntil(monday('18:01'));
    expect(await texts()).toEqual({ posts: ['It has shipped'], toots: ['Out now #release'] });
    expect(server.statuses[0]).toMatchObject({ spoiler: 'News', visibility: 'unlisted' });
    expect(await account.threadgates()).toHaveLength(1);
  });

  test('a row that one network would refuse is taken for neither', async () => {
    const { world } = await openNetworks();
    const long = { channels: BOTH, text: 'long '.repeat(70) };
    const secret = { channels: BOTH, text: 'For followers', visibility: 'private' };
    expect(await problemsOf(world.import([long, secret]))).toMatchObject([
      { row: 1, channel: 'posts', code: 'too_long' },
      { row: 2, channel: 'posts', code: 'not_supported' },
    ]);
    expect(await statesOf(world)).toEqual({});
    expect(await world.import([{ ...long, variants: { posts: { text: 'Short' } } }])).toMatchObject({
      added: 2,
    });
  });

  test('it can be previewed, and posted now for one use of the session', async () => {
    const { world, texts } = await openNetworks();
    const { previews } = await world.preview({ row: LAUNCH });
    expect(previews).toMatchObject([
      { itemId: 'launch@posts', payload: [{ value: { text: 'It has shipped' } }] },
      { itemId: 'launch@toots', payload: [{ status: 'Out now #release' }] },
    ]);
    const { slots } = await world.postNow({ row: LAUNCH, session: 'one' });
    expect(slots.map(({ channel, state }) => [channel, state])).toEqual(
      BOTH.map((name) => [name, 'published']),
    );
    expect(await texts()).toEqual({ posts: ['It has shipped'], toots: ['Out now #release'] });
    const again = world.postNow({ row: { channels: BOTH, text: 'And another thing' }, session: 'one' });
    expect(await problemsOf(again)).toMatchObject([{ code: 'session_spent' }]);
  });
});

test.each([
  [{ channels: ['posts', 'tots'] }, 'no channel called "tots"'],
  [{ channel: 'posts' }, 'either "channel" or "channels"'],
  [{ variants: { tots: 'Hi' } }, '"variants.tots" is for none of its channels'],
  [{ variants: { toots: { txt: 'Hi' } } }, '"txt" is not a field'],
  [{ variants: { toots: { id: 'other' } } }, 'cannot have "id"'],
  [{ variants: ['Hi'] }, 'must be an object'],
  [{ at: 'soon' }, 'soon'],
])('%j is refused, once', async (fields, words) => {
  const world = await twoFolders();
  const problems = await problemsOf(world.import([{ ...LAUNCH, ...fields }]));
  expect(problems.map(({ message }) => message)).toEqual([expect.stringContaining(words)]);
});

test('a variant may give its own time, or leave a field out, and a sequel follows its own channel', async () => {
  const world = await twoFolders();
  const variants = { toots: { planned_for: '2027-01-06 10:00', topic: null } };
  const sequel = {
    id: 'more',
    channels: BOTH,
    text: 'A week of use',
    sequel_to: 'launch',
    relation: 'continuation',
  };
  await world.import([{ ...LAUNCH, at: '2027-01-05 09:00', topic: 'v2', variants }, sequel]);
  expect(await listed(world, 'id', 'lane', 'topic', 'sequel_to')).toEqual([
    ['launch@posts', 'pinned', 'v2', undefined],
    ['more@posts', 'open', undefined, 'launch@posts'],
    ['launch@toots', 'planned', undefined, undefined],
    ['more@toots', 'open', undefined, 'launch@toots'],
  ]);
});

describe.each(STORES)('on %s', (store) => {
  test('a change reaches one item, or with all or by its name the group', async () => {
    const world = await twoFolders(store, { approval: true });
    await world.import([LAUNCH]);
    const { warnings } = await world.hold({ id: 'launch@toots' });
    expect(warnings).toMatchObject([{ code: 'rest_of_group', itemId: 'launch@posts' }]);
    expect(await statesOf(world)).toEqual({ 'launch@posts': 'queued', 'launch@toots': 'held' });

    await world.release({ id: 'launch@posts', all: true });
    await world.edit({
      id: 'launch',
      fields: { text: 'Version two', variants: { toots: { text: 'Two #release' } } },
    });
    await world.approve({ id: 'launch@toots', all: true });
    expect(await listed(world, 'text', 'state', 'approved', 'group')).toEqual([
      ['Version two', 'queued', true, 'launch'],
      ['Two #release', 'queued', true, 'launch'],
    ]);

    await world.runUntil(monday('09:01'));
    expect((await world.cancel({ id: 'launch' })).warnings).toMatchObject([{ code: 'already_out' }]);
    expect(await statesOf(world)).toEqual({ 'launch@posts': 'published', 'launch@toots': 'cancelled' });
  });
});

test('a group outlasts an export, and the rename of a channel', async () => {
  const world = await twoFolders();
  await world.import([LAUNCH]);
  const { file } = await world.exportTo({ file: join(tempDir(), 'backup.jsonl') });
  const other = await twoFolders();
  await other.restore({ file });
  other.setChannels({ posts: {}, fedi: { ...TOOTS, formerly: 'toots' } });
  const renamed = { ...LAUNCH, channels: ['fedi', 'posts'], variants: { fedi: LAUNCH.variants.toots } };
  expect(await other.import([renamed])).toMatchObject({ added: 0, skipped: 2 });
  await other.cancel({ id: 'launch@posts', all: true });
  expect(await statesOf(other)).toEqual({ 'launch@posts': 'cancelled', 'launch@toots': 'cancelled' });
});

describe.each([
  ['with an id', { id: 'tide' }],
  ['without one', {}],
])('a row of a stock file, %s,', (_, id) => {
  const row = { ...id, text: 'The tide turns at noon in the old harbour' };

  test('that gains a channel after going out is sent only there, and losing it again changes nothing', async () => {
    const world = await twoFolders();
    await world.save([{ ...row, channel: 'posts' }]);
    await world.runUntil(monday('09:01'));
    expect(await world.save([{ ...row, channels: BOTH }])).toMatchObject({ added: 1, skipped: 1 });
    const [[first], [second]] = await listed(world, 'group');
    expect([typeof first, second]).toEqual(['string', first]);
    await world.runUntil(monday('18:01'));
    expect(await world.save([{ ...row, channel: 'toots' }], { sync: true })).toMatchObject({
      added: 0,
      skipped: 1,
    });
    expect([world.files().length, world.files('toots').length]).toEqual([1, 1]);
  });

  test('is corrected in each channel, and cancelled in one that it leaves', async () => {
    const world = await twoFolders();
    await world.save([{ ...row, channels: BOTH }]);
    const before = await listed(world, 'id', 'group');
    const text = 'The tide turns at one in the old harbour';
    await problemsOf(world.save([{ ...row, text, channels: BOTH }]));
    expect(await world.save([{ ...row, text, channels: BOTH }], { update: true })).toMatchObject({
      updated: 2,
    });
    expect(await listed(world, 'id', 'group')).toEqual(before);
    await world.save([{ ...row, text, channels: ['posts'] }], { sync: true });
    expect(await listed(world, 'state', 'text')).toEqual([
      ['queued', text],
      ['cancelled', text],
    ]);
  });
});

test("an id is one row's, whichever channels the rows name", async () => {
  const world = await twoFolders();
  const single = { id: 'launch', channel: 'toots', text: 'Something else' };
  expect(await problemsOf(world.import([LAUNCH, single]))).toMatchObject([{ row: 2, code: 'id_twice' }]);
  await world.import([LAUNCH]);
  expect(await problemsOf(world.import([single]))).toMatchObject([{ code: 'id_taken' }]);
});

test('a change that comes while a large import is being written cannot leave one channel without it', async () => {
  const world = await twoFolders();
  const { store } = world.runtime;
  let commits = 0;
  world.runtime.store = {
    ...store,
    async commit(id, writes) {
      const result = await store.commit(id, writes);
      const isFirst = writes.some(({ key }) => key.pk.startsWith('item#')) && commits++ === 0;
      // The rival would have the import refused, if that were judged again.
      if (isFirst) await world.import([{ channel: 'toots', text: 'Note number 0' }]);
      return result;
    },
  };
  const rows = Array.from({ length: 40 }, (_, n) => ({
    id: `n${n}`,
    channels: BOTH,
    text: `Note number ${n}`,
  }));
  expect(await world.import(rows)).toMatchObject({ added: 80 });
});

test('a recurring one can be stopped, or changed, in every channel at once', async () => {
  const world = await twoFolders();
  const row = { id: 'launch', text: 'It has shipped', at: '2027-01-04 14:00', repeat: 'weekly' };
  await world.import([{ ...row, channel: 'posts' }]);
  await world.import([{ ...row, channels: BOTH }]);
  await world.edit({ id: 'launch', all: true, fields: { variants: { toots: 'Out again' } } });
  await world.runUntil('2027-01-25T15:00:00Z');
  await world.cancel({ id: 'launch@toots', all: true });
  await world.runUntil('2027-02-08T15:00:00Z');
  const { items } = await world.queue({ group: 'launch', state: ['published', 'queued'] });
  expect(items.map(({ text }) => text)).toEqual([
    ...Array(4).fill('It has shipped'),
    ...Array(4).fill('Out again'),
  ]);
});

test('an evergreen returns in each channel by itself, and all of it can be stopped at once', async () => {
  const world = await twoFolders();
  await world.import([{ ...LAUNCH, evergreen: { after: '2d' } }]);
  await world.runUntil('2027-01-06T09:30:00Z');
  const { items } = await world.cancel({ id: 'launch@posts', all: true });
  expect(items.map(({ id, group }) => [id, group])).toEqual([
    ['launch@posts~3', 'launch'],
    ['launch@toots~2', 'launch'],
  ]);
});

test("a feed's entry is one group in its channels", async () => {
  const world = await openFeedWorld('sqlite', {
    feed: { channels: BOTH },
    settings: { channels: { toots: TOOTS } },
  });
  await world.readFeeds();
  world.publish('harbour');
  await world.readFeeds();
  const [{ id }] = (await world.queue()).items;
  const { items } = await world.hold({ id, all: true });
  expect(items.map(({ channel, state }) => [channel, state])).toEqual(BOTH.map((name) => [name, 'held']));
});

test('an agent adds one, and lists its group', async () => {
  const { call } = await connect(await twoFolders());
  await call('add', { rows: [LAUNCH, { channel: 'posts', text: 'Only here' }] });
  expect((await call('queue', { group: 'launch' })).items).toMatchObject(
    BOTH.map((channel) => ({ channel })),
  );
});

describe('the command line', () => {
  const channel = (destination) => ({ timezone: 'UTC', slots: ['09:00'], destination });
  // Nothing listens there, and nothing is sent.
  const service = 'http://127.0.0.1:1';
  const channels = {
    posts: channel({ type: 'bluesky', handle: 'me.test', service }),
    toots: channel({ type: 'mastodon', service }),
  };
  const open = (files) => openCli({ 'slotline.yaml': JSON.stringify({ channels }), ...files });
  const texts = ({ items }) => items.map(({ channel, text }) => `${channel}: ${text}`);

  test('takes channels and variants as flags', async () => {
    const { json, slotline } = open();
    const added = await json(
      'add',
      'Hello',
      '--id',
      'hi',
      '--channels',
      'posts, toots',
      '--variant',
      'toots=a = b',
    );
    expect(texts(added)).toEqual(['posts: Hello', 'toots: a = b']);
    expect(texts(await json('add', 'Goodbye', '-c', 'posts', '-c', 'toots'))).toEqual([
      'posts: Goodbye',
      'toots: Goodbye',
    ]);
    expect((await slotline('show', 'hi')).stderr).toContain('hi@posts, hi@toots');
    expect((await slotline('cancel', 'hi@posts')).stderr).toContain('--all');
  });

  test.each([
    ['Channels,Text,toots text\n"posts, toots",One,Uno\nposts,Two,Dos\n', []],
    [
      'Platforms,Text,Text (Mastodon)\nBluesky + Mastodon,One,Uno\nBluesky,Two,Dos\n',
      ['--channel', 'posts,toots'],
    ],
    ['Bluesky,Mastodon,Text,variants.toots.text\nx,x,One,Uno\nx,,Two,\n', ['--channel', 'posts,toots']],
    ['Channel,Text,Mastodon text\nposts toots,One,Uno\nposts,Two,\n', []],
  ])('reads a table: %j', async (table, flags) => {
    const { json } = open({ 'stock.csv': table });
    expect(texts(await json('import', 'stock.csv', ...flags))).toEqual([
      'posts: One',
      'toots: Uno',
      'posts: Two',
    ]);
  });
});
