import { describe, expect, test } from 'vitest';
import { monday, openPosting } from '../support/posting.ts';
import { STORES } from '../support/stores.ts';
import { openWorld, post, problemsOf } from '../support/world.ts';

describe.each(STORES)('post-now on %s', (store) => {
  const now = (world, session, row = { text: `From ${session}` }) => world.postNow({ session, row });

  test('a session posts once, with no engine running, and a refusal does not use it up', async () => {
    const { world, texts } = await openPosting(store, []);
    expect(await problemsOf(now(world, 's1', { text: 'x'.repeat(301) }))).toMatchObject([
      { check: 'length' },
    ]);

    expect((await now(world, 's1')).slot).toMatchObject({ state: 'published', sentAt: monday('08:00:01') });
    expect(await problemsOf(now(world, 's1', { text: 'Again' }))).toMatchObject([{ check: 'session' }]);
    expect(await texts()).toEqual(['From s1']);
  });

  test("the cap holds under concurrent calls, and follows the channel's own day", async () => {
    const world = await openWorld(store, {
      timezone: 'Asia/Tokyo',
      slots: [],
      now: '2027-01-04T23:00:00+09:00',
    });
    const results = await Promise.allSettled([...'abcdef'].map((session) => now(world, session)));

    const refusals = results.flatMap(({ reason }) => reason?.problems ?? []);
    expect(refusals.map(({ check }) => check)).toEqual(['daily-cap', 'daily-cap', 'daily-cap']);
    expect(world.files()).toHaveLength(3);
    world.clock.set('2027-01-05T00:00:00+09:00');
    expect((await now(world, 'g')).slot.state).toBe('published');
  });

  test("it leaves the cadence's second, and the cadence's item, alone", async () => {
    const world = await openWorld(store, { now: monday('08:59:59') });
    await world.import(['queued']);

    expect((await now(world, 's', post('urgent'))).slot.at).toBe(monday('09:00:01'));
    await world.runUntil(monday('09:01'));
    expect(await world.outcomes()).toEqual([
      ['published', 'queued'],
      ['published', 'urgent'],
    ]);
  });

  test('it is refused while paused, and where it would wait for approval', async () => {
    const world = await openWorld(store, { approval: true });
    await world.pause();

    expect(await problemsOf(now(world, 's'))).toMatchObject([{ check: 'paused' }, { check: 'approval' }]);
    expect((await world.queue()).items).toEqual([]);
  });

  test('a missing password fails at once, and gives the session back', async () => {
    const { world, secrets, target, account, texts } = await openPosting(store, [], { grace: '15m' });
    secrets.passwords[target.passwordEnv] = undefined;
    await expect(now(world, 's')).rejects.toMatchObject({
      kind: 'outside',
      message: expect.stringContaining('BLUESKY_APP_PASSWORD'),
    });
    expect(world.clock.now()).toBeLessThan(Date.parse(monday('08:00:05')));

    secrets.passwords[target.passwordEnv] = account.password;
    await now(world, 's');
    expect(await texts()).toEqual(['From s']);
  });
});
