import { describe, expect, test } from 'vitest';
import { Failure } from '../../src/domain/errors.ts';
import { keep } from '../../src/keeper/round.ts';
import { planSlots } from '../../src/operations/channels/plan-slots.ts';
import { withSlot } from '../../src/runtime/stored-ledger.ts';
import { dispatch } from '../../src/steps/dispatch.ts';
import { draftCheck } from '../../src/steps/draft-check.ts';
import { select } from '../../src/steps/select.ts';
import { alterStore, execute } from '../support/execution.ts';
import { ALWAYS, monday, openPosting, UNAVAILABLE } from '../support/posting.ts';
import { news, openWorld, post, slotAt } from '../support/world.ts';

const NINE = monday('09:00');
const SIBLINGS = [post('a', { topic: 'tea' }), post('b', { topic: 'tea' })];

/** The first call of `method` that `matches` is served, and its caller then stalls while `meanwhile` runs. */
function stallAfter(world, method, matches, meanwhile) {
  let stalled = false;
  alterStore(world, (store) => ({
    async [method](...args) {
      const result = await store[method](...args);
      if (stalled || !matches(JSON.stringify(args))) return result;
      stalled = true;
      await meanwhile();
      return result;
    },
  }));
}

const stallAfterFreeze = (world) =>
  stallAfter(
    world,
    'commit',
    (writes) => writes.includes('Sending.'),
    () => world.clock.set(monday('09:02')),
  );

describe('a post with a sibling in the queue', () => {
  test('is recorded by the dispatch that sent it, with no retry', async () => {
    const world = await openWorld('sqlite');
    await world.import(SIBLINGS);
    world.clock.set(monday('08:58'));
    for (const step of [select, draftCheck]) await step(world.runtime, slotAt(NINE));
    world.clock.set(NINE);

    expect(await dispatch(world.runtime, slotAt(NINE))).toMatchObject({ next: 'published', reason: 'Sent.' });
    expect(await world.item('b')).toMatchObject({ state: 'cancelled', check: 'citation' });
  });

  test('is settled by the keeper if it was unconfirmed', async () => {
    const { world, proxy } = await openPosting('sqlite', SIBLINGS);
    proxy.before('putRecord', () => proxy.answer('getLatestCommit', UNAVAILABLE, ALWAYS));
    proxy.loseReply('putRecord');
    await world.runUntil(monday('09:01'));
    expect(await world.outcomes()).toEqual([['unconfirmed', 'a']]);

    proxy.clear();
    await world.runUntil(monday('09:10'));
    expect(await world.outcomes()).toEqual([['published', 'a']]);
  });
});

describe('a function that stalls', () => {
  test('between the freeze and the send does not post what has gone stale', async () => {
    const { world, texts } = await openPosting('sqlite', [news('a', '2027-01-01T09:01:00Z'), 'b'], {
      grace: '15m',
    });
    stallAfterFreeze(world);
    await execute(world.runtime, slotAt(NINE));

    expect(await texts()).toEqual(['Post b']);
    expect(await world.item('a')).toMatchObject({ state: 'expired', check: 'freshness' });
  });

  test.each([
    { evergreen: { after: '1d', until: '2027-01-04T09:01:00Z' } },
    { evergreen: { after: '1d' }, expiresAt: '2027-01-04T09:01:00Z' },
  ])('between the freeze and the send does not bring an evergreen back after its end: %j', async (terms) => {
    const rows = [{ id: 'a', text: 'Post a', publishedAt: '2027-01-01', ...terms }];
    const { world, texts } = await openPosting('sqlite', rows, { grace: '15m' });
    stallAfterFreeze(world);
    await execute(world.runtime, slotAt(NINE));

    expect(await texts()).toEqual([]);
    expect(await world.item('a~2')).toMatchObject({ state: 'expired', code: 'evergreen_ended' });
  });

  test.each([0, 3])(
    'on an empty queue looks again before it breaches, with maxSubstitutes %i',
    async (maxSubstitutes) => {
      const world = await openWorld('sqlite', { maxSubstitutes });
      await world.resume();
      const lastLane = maxSubstitutes ? 'queued#reserve#' : 'queued#evergreen#';
      stallAfter(
        world,
        'query',
        (range) => range.includes(lastLane),
        async () => {
          await world.import(['a']);
          world.clock.set(monday('09:00:05'));
        },
      );
      await execute(world.runtime, slotAt(NINE));

      expect(await world.slot(NINE)).toMatchObject({ itemId: 'a', reason: null });
    },
  );

  test('after reading a pause does not skip a slot that was resumed in time', async () => {
    const world = await openWorld('sqlite');
    await world.import(['a']);
    await world.pause();
    world.clock.set(monday('08:58'));
    stallAfter(
      world,
      'get',
      (key) => key.includes('"state"'),
      async () => {
        await world.resume();
        world.clock.set(monday('09:00:05'));
      },
    );
    await execute(world.runtime, slotAt(NINE));

    expect(await world.outcomes()).toEqual([['published', 'a']]);
  });

  test('while planning does not reopen a slot that was missed meanwhile', async () => {
    const world = await openWorld('sqlite');
    await world.import(['a']);
    const { runtime } = world;
    const stall = Promise.withResolvers();
    const store = { ...runtime.store, get: (key) => stall.promise.then(() => runtime.store.get(key)) };
    const planning = planSlots({ ...runtime, store }, runtime.settings.channels.get('posts'));
    world.clock.set(monday('09:20'));
    await keep(runtime);
    const trail = await world.events(NINE);
    stall.resolve();
    await planning;

    expect(await world.outcomes()).toEqual([['breached', 'missed']]);
    expect(await world.events(NINE)).toEqual(trail);
  });
});

test('an error that may come of a torn read is not reported as a bug when the store cannot say', async () => {
  const world = await openWorld('sqlite');
  await world.import(['a']);
  const store = { ...world.runtime.store };
  const decide = async () => {
    store.get = () => Promise.reject(new Failure('outside', 'The store is down.'));
    throw new Error('Item a is published, and cannot change.');
  };
  await expect(withSlot({ ...world.runtime, store }, slotAt(NINE), decide)).rejects.toThrow(
    'The store is down.',
  );
});

test('an evergreen that is sent late keeps the same slot when its rest is over', async () => {
  const world = await openWorld('sqlite', { slots: ['09:00'] });
  await world.import([post('a', { evergreen: { after: '1d' } })]);
  world.clock.set(monday('09:00:40'));
  await world.runUntil('2027-01-05T10:00:00Z');

  expect((await world.item('a')).publishedAt).toBe('2027-01-04T09:00:40Z');
  expect(await world.outcomes()).toEqual([
    ['published', 'a'],
    ['published', 'a~2'],
  ]);
});
