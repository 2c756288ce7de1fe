import { expect, test } from 'vitest';
import { destinations } from '../../src/destinations/index.ts';
import { localSecrets } from '../../src/hosts/local/secrets.ts';
import { openDatabase } from '../../src/store/engine/sqlite.ts';
import { alterStore } from '../support/execution.ts';
import { openWarned } from '../support/notifiers.ts';
import { monday } from '../support/posting.ts';
import { openReceiver } from '../support/receiver.ts';
import { STORES } from '../support/stores.ts';
import { news, post, slotAt } from '../support/world.ts';

const ids = (count, prefix = 'p') => Array.from({ length: count }, (_, n) => `${prefix}${n}`);
const kinds = (list) => list.map(({ kind }) => kind);
const tuesday = (time) => `2027-01-05T${time}:00Z`;

test.each(STORES)(
  'an empty queue is reported once, and again after a slot has been filled, on %s',
  async (store) => {
    const { world, heard } = await openWarned(store);
    await world.runUntil(monday('12:01'));
    expect(await world.outcomes()).toHaveLength(2);
    expect(kinds(heard())).toEqual(['low_stock', 'no_stock', 'breach']);
    expect(heard('breach')).toMatchObject([
      { slotId: slotAt(monday('09:00')), advice: expect.stringContaining('slotline forecast') },
    ]);

    await world.import(['a']);
    await world.runUntil(tuesday('09:01'));
    expect(kinds(heard()).slice(3)).toEqual(['no_stock', 'breach']);
  },
);

test('living on the reserve is one warning, and each item that needs a substitute is another', async () => {
  const { world, heard } = await openWarned('sqlite');
  await world.import(ids(3).map((id) => post(id, { reserve: true })));
  await world.runUntil(monday('18:01'));
  await world.import(['a', 'b']);
  await world.runUntil(tuesday('08:59'));
  await world.cancel({ id: 'a' });
  await world.runUntil(tuesday('09:01'));
  expect(heard('substituted').map(({ message }) => message)).toEqual([
    'Filled by a substitute, p0. Nothing was due in the queue.',
    expect.stringMatching(/^Filled by a substitute, b\. It stood in for a\. Withdrawn/),
  ]);
});

test('a bad secret is reported at the drafting checks, once, and again if it goes bad after working', async () => {
  const { target, env } = await openReceiver().then((receiver) =>
    Object.assign(receiver, { fault: () => [202] }),
  );
  const { world, heard } = await openWarned('sqlite', { destination: target, grace: '3s' });
  const given = {};
  const secrets = localSecrets(openDatabase(':memory:'), given);
  world.runtime.destination = destinations({ secrets, clock: world.clock, dir: world.dir });
  await world.import(['a', 'b']);

  await world.runUntil(monday('08:59'));
  expect(heard('login_failed')).toMatchObject([
    {
      message: expect.stringContaining('Set WEBHOOK_SECRET'),
      advice: expect.stringContaining('login posts'),
    },
  ]);
  await world.runUntil(monday('12:01'));
  expect(kinds(heard('login_failed', 'breach'))).toEqual(['login_failed', 'breach']);

  Object.assign(given, env);
  await world.runUntil(monday('18:01'));
  delete given.WEBHOOK_SECRET;
  await world.runUntil(tuesday('08:59'));
  expect(kinds(heard('login_failed', 'breach'))).toEqual(['login_failed', 'breach', 'login_failed']);
});

test('stock is reported as it falls under two days, and again only after a refill', async () => {
  const { world, heard } = await openWarned('sqlite', { slots: ['09:00'] });
  await world.import(ids(3));
  await world.runUntil(tuesday('08:59'));
  expect(heard()).toEqual([]);
  await world.runUntil('2027-01-06T10:00:00Z');
  expect(heard()).toMatchObject([
    { kind: 'low_stock', message: expect.stringContaining('Thu 2027-01-07 09:00') },
  ]);

  await world.import(ids(2, 'more'));
  await world.runUntil('2027-01-07T10:00:00Z');
  expect(kinds(heard())).toEqual(['low_stock', 'low_stock']);
});

test('an item pushed past its freshness is reported once, in time to move it', async () => {
  const { world, heard } = await openWarned('sqlite');
  await world.import(['a', 'b', news('story', '2027-01-01T19:00:00Z')]);
  await world.wakeAt(monday('08:01'));
  expect(heard('going_stale')).toEqual([]);

  await world.import([post('first', { plannedFor: '2027-01-04' })], { force: true });
  await world.wakeAt(monday('08:20'));
  await world.runUntil(monday('12:30'));
  expect(heard('going_stale')).toMatchObject([
    {
      at: monday('08:20'),
      message: expect.stringContaining(
        'story (fresh until Mon 2027-01-04 19:00, reached Tue 2027-01-05 09:00)',
      ),
    },
  ]);
});

test('an approval is late a day before it is needed, and not while other stock covers the slots', async () => {
  const { world, heard } = await openWarned('sqlite', { approval: true, slots: ['09:00'] });
  await world.import([...ids(3), 'spare', post('launch', { at: '2027-01-05 15:00' })]);
  for (const id of ids(3)) await world.approve({ id });
  await world.runUntil(monday('14:50'));
  expect(heard('approval_late')).toEqual([]);

  await world.wakeAt(monday('15:00'));
  await world.runUntil('2027-01-06T20:00:00Z');
  expect(heard('approval_late').map(({ message }) => message)).toEqual([
    'Still needs approval: launch (by Tue 2027-01-05 15:00).',
    'Still needs approval: spare (by Thu 2027-01-07 09:00).',
  ]);
});

test("the digest comes on Monday morning in the channel's zone, and weeks of downtime make only one", async () => {
  const { world, heard } = await openWarned('sqlite', { timezone: 'Asia/Tokyo', slots: ['tue-fri 12:00'] });
  await world.import(['a', 'b', post('spare', { reserve: true })]);
  await world.runUntil('2027-01-10T23:45:00Z');
  expect(heard('digest')).toEqual([]);
  await world.wakeAt('2027-01-11T00:00:00Z');
  expect(heard('digest').map(({ message }) => message)).toEqual([
    'Week of 2027-01-04: 3 of 4 slots filled (75%), 1 by a substitute. Breaches: 1 no_candidate. Stock runs out on Tue 2027-01-12 12:00.',
  ]);

  await world.wakeAt('2027-02-01T01:00:00Z');
  await world.wakeAt('2027-02-01T02:00:00Z');
  expect(heard('digest').slice(1)).toMatchObject([
    { message: expect.stringMatching(/^Week of 2027-01-25: 0 of 4 .* 4 missed/) },
  ]);
});

test('a paused channel is warned of nothing', async () => {
  const { world, heard } = await openWarned('sqlite');
  await world.pause();
  await world.runUntil(monday('12:01'));
  expect(heard()).toEqual([]);
});

test('the queue is not planned again while nothing changes and no warning is due', async () => {
  const { world } = await openWarned('sqlite', { slots: ['18:00'], now: monday('10:00') });
  await world.import(ids(10));
  const plans = [];
  alterStore(world, ({ query }) => ({
    query(range) {
      if (range.pk === 'history#posts') plans.push(world.clock.now());
      return query(range);
    },
  }));
  for (const time of ['10:00', '11:00', '12:00', '17:00']) await world.wakeAt(monday(time));
  expect(plans).toEqual([Date.parse(monday('10:00'))]);
});
