import { expect, test } from 'vitest';
import { monday, openPosting, UNAVAILABLE } from '../support/posting.ts';
import { news, openWorld, post, problemsOf } from '../support/world.ts';

const linkAt = (byteStart, byteEnd, uri) => ({
  index: { byteStart, byteEnd },
  features: [{ $type: 'app.bsky.richtext.facet#link', uri }],
});

test("an account's own posts become history once, but not its replies to others or what Slotline sent", async () => {
  const { world, account, pds } = await openPosting('sqlite', [post('a', { thread: ['Sent by us'] })], {
    duplicateWindow: '36500d',
  });
  await world.runUntil(monday('09:01'));
  const reply = (text, root, parent = root) => account.post({ text, reply: { root, parent } });
  const stranger = await pds.createAccount();
  const root = await account.post({ text: 'First' });
  await reply('Third', root, await reply('Second', root));
  await reply('Thanks', root, await stranger.post({ text: 'Nice', reply: { root, parent: root } }));
  await reply('I agree', await stranger.post({ text: 'An opinion' }));
  await account.post({
    text: '☕ example.com/lo... and this',
    facets: [linkAt(4, 21, 'https://example.com/long'), linkAt(26, 30, 'https://example.com/other')],
  });
  const external = { uri: 'https://example.com/story', title: '', description: '' };
  const embed = { $type: 'app.bsky.embed.external', external };
  await account.post({ text: 'Only a card', embed, createdAt: '2099-01-01T00:00:00Z' });

  expect(await world.importHistory({ dryRun: true })).toMatchObject({ dryRun: true, added: 3 });
  expect(await world.importHistory()).toMatchObject({
    added: 3,
    skipped: 1,
    items: [
      { state: 'published', text: 'First', thread: [{ text: 'Second' }, { text: 'Third' }] },
      { text: '☕ https://example.com/long and this (https://example.com/other)' },
      { text: 'Only a card', publishedAt: monday('09:01') },
    ],
  });
  const again = [{ text: 'First', thread: ['Second', 'Third'] }, news('story', '2027-01-04')];
  const problems = await problemsOf(world.import(again));
  expect(problems.filter(({ check }) => check === 'duplicate').map(({ row }) => row)).toEqual([1, 2]);

  await reply('An afterthought', root);
  expect(await world.importHistory()).toMatchObject({ added: 0, skipped: 4 });
});

test('every page is read, and an outage on the way imports nothing', async () => {
  const { world, proxy, account } = await openPosting('sqlite', []);
  await account.post({ text: 'The oldest' });
  const value = { text: 'The newest', createdAt: '2026-12-01T00:00:00Z', facets: 'not a list' };
  const records = [{ uri: `at://${account.did}/app.bsky.feed.post/jzzzzzzzzzzzz`, value }];
  const firstPage = { status: 200, body: { records, cursor: 'jzzzzzzzzzzzz' } };
  proxy.answer('listRecords', firstPage);
  proxy.answer('listRecords', UNAVAILABLE);
  await expect(world.importHistory()).rejects.toMatchObject({ kind: 'outside' });

  proxy.answer('listRecords', firstPage);
  expect(await world.importHistory()).toMatchObject({ added: 2, skipped: 0 });
});

test('a channel that does not post to Bluesky has no account to read', async () => {
  const world = await openWorld('sqlite');
  await expect(world.importHistory({ channel: 'posts' })).rejects.toThrow(/--as-history/);
});
