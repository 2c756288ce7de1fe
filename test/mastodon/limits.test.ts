import { expect, test } from 'vitest';
import { rules } from '../../src/destinations/mastodon/rules.ts';
import { HOUR } from '../../src/domain/time.ts';
import { openWorld, problemsOf } from '../support/world.ts';
import { NO_REPLY, openStage, reply, standIn } from './stage.ts';

const LINK = `https://example.com/${'a'.repeat(80)}`;

test.each([
  ['a family', '👨‍👩‍👧', '', 1, 5],
  ['a long link', `See ${LINK}.`, '', 28, 105],
  ['a short link', 'http://a.co', '', 23, 11],
  ['a link to no domain', 'http://intranet/a', '', 17, 17],
  ['a bare domain', 'example.com/page', '', 16, 16],
  ['a mention', 'Hi @bob@social.example!', '', 8, 23],
  ['an e-mail address', 'bob@social.example', '', 18, 18],
  ['a link in the warning', ' Hi\n', LINK, 102, 102],
])('%s counts as it does on Mastodon, and on GoToSocial', (_, text, spoiler, shown, written) => {
  const count = (limits) => rules.withLimits(limits).limits.text.measure(text, { spoiler }).used;
  expect([count({}), count({ perLink: 0 })]).toEqual([shown, written]);
  const fitsIn = (characters) => rules.withLimits({ characters }).limits.text.fits(text, { spoiler });
  expect(fitsIn(shown - 1)).toBe(false);
});

test.each([
  ['4.5', 500 - 24 - 5],
  ['GoToSocial', 5000 - 101 - 5],
])('on %s, the longest text that intake takes is the longest that the server does', async (mode, room) => {
  const { world, at } = await openStage(await standIn(mode));
  const row = (length) => ({ id: 'full', text: `${'a'.repeat(length)} ${LINK}`, spoiler: 'Tides' });
  expect(await problemsOf(world.import([row(room + 1)]))).toMatchObject([
    { code: 'too_long', message: expect.stringMatching(/with its content warning.*Cut 1\.$/) },
  ]);
  await world.import([row(room)]);
  await world.runUntil(at(1));
  expect(await world.outcomes()).toEqual([['published', 'full']]);
});

test('limits that were once learnt hold offline, and a guess says that it is one', async () => {
  const { world, wire } = await openStage(await standIn('GoToSocial'));
  const add = (letter, length) => world.import([{ text: letter.repeat(length) }]);
  wire.fault = () => NO_REPLY;
  expect(await add('a', 500)).toMatchObject({ added: 1 });
  expect(await problemsOf(add('b', 501))).toMatchObject([
    { message: expect.stringContaining('could not be asked') },
  ]);

  wire.fault = undefined;
  expect(await add('b', 501)).toMatchObject({ added: 1 });

  wire.fault = () => NO_REPLY;
  world.clock.set(world.clock.now() + 48 * HOUR);
  const before = wire.requests.length;
  expect(await add('c', 5000)).toMatchObject({ added: 1 });
  expect(await problemsOf(add('d', 5001))).toMatchObject([
    { message: expect.stringMatching(/takes 5,000. Cut 1.$/) },
  ]);
  expect(wire.requests.length - before).toBe(1);
  expect((await world.channels()).channels[0].destination.limits).toMatchObject({
    characters: 5000,
    perLink: 0,
  });
});

test('when a server lowers its limit, the keeper learns of it, and the forecast and the slot agree', async () => {
  const server = await standIn('GoToSocial');
  const { world, wire, at } = await openStage(server);
  await world.import(['a', 'b', 'c'.repeat(900), 'd'].map((text) => ({ id: text[0], text })));
  server.state.mode.characters = 500;
  await world.runUntil(at(110));
  expect(await world.item('c')).toMatchObject({ predictedRefusal: { code: 'too_long' } });

  await world.runUntil(at(121));
  expect((await world.outcomes()).at(-1)).toEqual(['substituted', 'd']);
  expect(wire.posts()).toHaveLength(3);
});

test('an older server is asked at the older address', async () => {
  const { world, wire } = await openStage(await standIn('4.5'));
  wire.fault = (_, { url }) =>
    url.pathname === '/api/v1/instance'
      ? reply(200, { version: '2.7.2 (compatible; Pleroma)', max_toot_chars: 7000 })
      : reply(404, '');
  expect((await world.channels()).channels[0].textLimit).toEqual({ limit: 7000, unit: 'characters' });
});

test('alt text, and more images than can be uploaded in time, are refused at intake', async () => {
  const { world, picture } = await openStage(await standIn('4.5'));
  const path = await picture('red.png', 'red');
  const post = { text: 'Red', images: Array(4).fill({ path, alt: '' }) };
  const rows = [
    { text: 'Wordy', images: [{ path, alt: 'a'.repeat(1501) }] },
    { ...post, thread: Array(7).fill(post) },
  ];
  expect(await problemsOf(world.import(rows))).toMatchObject([
    {
      row: 1,
      message: expect.stringContaining('alt text is 1,501 characters long, and Mastodon takes 1,500'),
    },
    { row: 2, message: expect.stringContaining('32 images, and Mastodon takes 30') },
  ]);
});

test('a private post is refused where anyone could read it, and an unlisted one only draws a warning', async () => {
  const world = await openWorld('sqlite');
  expect(await problemsOf(world.import([{ text: 'Hush', visibility: 'private' }]))).toMatchObject([
    { code: 'not_supported' },
  ]);
  expect((await world.import([{ text: 'Quiet', visibility: ' Unlisted' }])).warnings).toMatchObject([
    { code: 'field_ignored' },
  ]);
});
