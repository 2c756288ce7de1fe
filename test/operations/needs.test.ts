import { expect, test } from 'vitest';
import { DAY, rfc3339 } from '../../src/domain/time.ts';
import { openCli } from '../support/cli.ts';
import { openFeedWorld } from '../support/feeds.ts';
import { staleAfter } from '../support/stamp.ts';
import { openTroubles } from '../support/troubles.ts';
import { news, openWorld, post } from '../support/world.ts';

const listed = async (world, input = {}) =>
  (await world.needs(input)).needs.map(({ urgency, channel, code, itemId, count }) =>
    [urgency, channel, code, itemId ?? count].join(' ').trim(),
  );

const stock = (count) => Array.from({ length: count }, (_, index) => `p${index}`);

test('all that needs the user is listed, most urgent first, each with its remedy', async () => {
  const world = await openTroubles();

  expect(await listed(world)).toEqual([
    'now doubt unconfirmed d0',
    'now locked login_failed',
    'now quiet paused',
    'now posts not_approved 2',
    'now posts gap 21',
    'soon quiet pin_paused coming',
    'soon quiet pin_missed missed',
    'whenever posts more_held 1',
  ]);
  expect((await world.needs()).needs.filter(({ remedies }) => remedies.length === 0)).toEqual([]);
  expect(await listed(world, { channel: 'locked' })).toEqual(['now locked login_failed']);
});

test('a need leaves the list once it is met', async () => {
  const world = await openWorld('sqlite', { slots: ['09:00'] });
  await world.import([
    news('story', '2027-01-03T09:00:00Z', { plannedFor: '2027-01-05 09:00' }),
    ...stock(9),
  ]);
  await world.import([post('sequel', { sequel_to: 'p8', relation: 'continuation' })]);
  expect(await listed(world)).toEqual([]);

  world.changeSettings({ freshness: '12h' });
  await world.hold({ id: 'p8' });
  expect(await listed(world)).toEqual([
    'soon posts will_be_set_aside story',
    'soon posts stuck sequel',
    'whenever posts more_held 1',
  ]);

  await world.cancel({ id: 'story' });
  await world.release({ id: 'p8' });
  expect(await listed(world)).toEqual([]);

  world.clock.set('2027-01-04T11:00:00Z');
  expect(await listed(world)).toEqual(['now posts not_running']);
});

test('a failing feed is listed until it is read again', async () => {
  const world = await openFeedWorld('sqlite', { slots: [] });
  const { fetch } = world.runtime;
  world.runtime.fetch = async () => ({ kind: 'failed', cause: 'it timed out' });
  expect(await staleAfter(world, () => world.readFeeds())).toBe(true);
  expect(await listed(world)).toEqual(['soon posts feed_failing']);

  world.runtime.fetch = fetch;
  expect(await staleAfter(world, () => world.readFeeds())).toBe(true);
  expect(await listed(world)).toEqual([]);
  expect(await staleAfter(world, () => world.readFeeds())).toBe(false);
});

test('an outage is listed until a post goes out', async () => {
  const world = await openWorld('sqlite', { slots: ['09:00'] });
  await world.import(stock(9));
  const { destination } = world.runtime;
  const send = async () => ({ kind: 'unavailable', cause: 'destination_down', reason: 'It is down.' });
  world.runtime.destination = (target) => ({ ...destination(target), send });
  await world.runUntil('2027-01-04T10:00:00Z');
  expect(await listed(world)).toEqual(['soon posts destination_down']);

  world.runtime.destination = destination;
  await world.runUntil('2027-01-05T10:00:00Z');
  expect(await listed(world)).toEqual([]);
});

test('five items that a gate will refuse are named, and the rest are counted', async () => {
  const world = await openWorld('sqlite', { slots: ['09:00', '10:00', '11:00'], maxSubstitutes: 0 });
  await world.import(stock(7).map((id) => news(id, '2027-01-04T07:00:00Z')));
  world.changeSettings({ freshness: '1h', freshnessMargin: '0s' });
  expect((await listed(world)).filter((need) => !need.includes('gap'))).toEqual([
    ...stock(5).map((id) => expect.stringContaining(`will_be_set_aside ${id}`)),
    'soon posts more_at_risk 2',
  ]);
});

test('an item that a gate has held is named, and so is the stock of a channel that has gone', async () => {
  const gone = { timezone: 'UTC', slots: ['12:00'], destination: { type: 'folder', path: 'gone' } };
  const world = await openWorld('sqlite', { slots: ['09:00'], settings: { channels: { gone } } });
  await world.import(stock(9), { channel: 'posts' });
  await world.import(['left'], { channel: 'gone' });
  const { destination } = world.runtime;
  const rejecting = (target) => async (item, deadline) =>
    item.id === 'p0'
      ? { kind: 'rejected', reason: 'Not here.' }
      : destination(target).prepare(item, deadline);
  world.runtime.settings.channels.delete('gone');
  world.runtime.destination = (target) => ({ ...destination(target), prepare: rejecting(target) });
  await world.runUntil('2027-01-04T10:00:00Z');
  expect(await listed(world)).toEqual(['soon posts held p0', 'soon gone stranded_stock']);
});

test('a long queue is counted, and only its front is read', async () => {
  const world = await openWorld('sqlite', { approval: true });
  await world.import(stock(1000));
  await world.hold({ ids: stock(300) });
  const { store } = world.runtime;
  let rows = 0;
  const query = async (range) => {
    const found = await store.query(range);
    rows += found.length;
    return found;
  };
  world.runtime.store = { ...store, query };

  expect(await listed(world)).toEqual([
    'now posts not_approved 700',
    'now posts gap 21',
    'whenever posts more_held 300',
  ]);
  expect(rows).toBeLessThan(500);

  rows = 0;
  const { waiting, channels } = await world.forecast();
  expect([waiting[0].itemId, channels[0].awaitingApproval]).toEqual(['p300', 700]);
  expect(rows).toBeLessThan(100);
});

test('the command line says what to type', async () => {
  const { slotline } = openCli();
  await slotline('pause');
  expect((await slotline('needs')).stdout).toMatch(/now\s+The channel is paused.*`slotline resume posts`/s);
});

test('far pins are not counted as unapproved for lying behind one that is', async () => {
  const world = await openWorld('sqlite', { approval: true, slots: [] });
  const ids = stock(300);
  await world.import(ids.map((id, day) => post(id, { at: rfc3339(world.clock.now() + (day + 1) * DAY) })));
  await world.approve({ ids: ids.slice(50) });
  expect((await world.forecast()).channels[0].awaitingApproval).toBe(50);
});
