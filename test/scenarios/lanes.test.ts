import { describe, expect, test } from 'vitest';
import { freshBluesky } from '../support/bluesky.ts';
import { STORES } from '../support/stores.ts';
import { openWorld, post, problemsOf } from '../support/world.ts';

describe.each(STORES)('lanes on %s', (store) => {
  test('a slot takes its pin, else the oldest due label, else the open queue, and the reserve last', async () => {
    const world = await openWorld(store);
    await world.import([
      post('spare', { reserve: true }),
      'open',
      post('newer', { plannedFor: '2027-01-03' }),
      post('older', { plannedFor: '2027-01-02' }),
      post('pinned', { at: '2027-01-04 12:00' }),
      post('noon', { plannedFor: '2027-01-05 12:00' }),
    ]);
    const { slots } = await world.forecast({ days: 2.1 });
    await world.runUntil('2027-01-06T10:00:00Z');

    const outcomes = await world.outcomes();
    expect(outcomes).toEqual([
      ['published', 'older'],
      ['published', 'pinned'],
      ['published', 'newer'],
      ['published', 'open'],
      ['published', 'noon'],
      ['substituted', 'spare'],
      ['breached', 'no_candidate'],
    ]);
    expect(slots.map((slot) => [slot.state, slot.itemId ?? slot.reason])).toEqual(outcomes);
  });

  test('slots follow the wall clock through both changes, once each', async () => {
    const world = await openWorld(store, { now: '2027-03-27T00:00:00Z', slots: ['01:30', '09:00'] });
    await world.import(['a', 'b', 'c', 'd']);
    await world.runUntil('2027-03-28T12:00:00Z');
    const autumn = await openWorld(store, { now: '2027-10-30T12:00:00Z', slots: ['01:30'] });
    await autumn.import(['e', 'f']);
    await autumn.runUntil('2027-10-31T12:00:00Z');

    const sent = async (from) =>
      (await from.queue({ state: ['published'] })).items.map((item) => item.publishedAt);
    expect(await sent(world)).toEqual([
      '2027-03-27T01:30:00Z',
      '2027-03-27T09:00:00Z',
      '2027-03-28T01:30:00Z',
      '2027-03-28T08:00:00Z',
    ]);
    expect(await sent(autumn)).toEqual(['2027-10-31T00:30:00Z']);
  });

  test('an item added after the slot found nothing still goes out on time', async () => {
    const world = await openWorld(store);
    await world.runUntil('2027-01-04T08:59:00Z');
    expect(world.notices.map(({ kind }) => kind)).toEqual(['no_stock']);
    await world.import(['late']);
    await world.runUntil('2027-01-04T09:00:00Z');

    expect(await world.slot('2027-01-04T09:00:00Z')).toMatchObject({
      itemId: 'late',
      sentAt: '2027-01-04T09:00:00Z',
    });
  });

  test('cancelling a one-off removes its slot, or skips it once it has opened, and takes no substitute', async () => {
    const world = await openWorld(store, { slots: [] });
    const pins = [post('a', { at: '2027-01-04 10:00' }), post('b', { at: '2027-01-04 11:00' })];
    await world.import([...pins, post('spare', { reserve: true })]);
    await world.cancel({ id: 'a' });
    await world.runUntil('2027-01-04T10:59:00Z');
    await world.cancel({ id: 'b' });
    await world.runUntil('2027-01-04T12:00:00Z');

    expect(await world.outcomes()).toEqual([['skipped', 'withdrawn']]);
    expect(world.files()).toEqual([]);
  });

  test('a pause skips slots without a breach, holds a pin that passes, and keeps the order', async () => {
    const world = await openWorld(store);
    await world.import(['a', 'b', post('pinned', { at: '2027-01-04 12:00' })]);
    await world.runUntil('2027-01-04T08:59:00Z');
    await world.pause();
    await world.runUntil('2027-01-04T17:59:00Z');
    await world.resume();
    await world.runUntil('2027-01-04T18:00:00Z');

    expect(await world.outcomes()).toEqual([
      ['skipped', 'paused'],
      ['skipped', 'paused'],
      ['published', 'a'],
    ]);
    expect(await world.item('pinned')).toMatchObject({ state: 'held' });
    expect(world.notices).toEqual([]);
  });

  test('slots that passed during a pause are skipped, even if nothing ran until after it', async () => {
    const world = await openWorld(store);
    await world.import(['a']);
    await world.pause();
    world.clock.set('2027-01-04T12:05:00Z');
    await world.resume();
    await world.wakeAt('2027-01-04T12:06:00Z');

    expect(await world.outcomes()).toEqual([
      ['skipped', 'paused'],
      ['skipped', 'paused'],
    ]);
  });

  test('a slot that may not search still looks once more at its time', async () => {
    const world = await openWorld(store, { maxSubstitutes: 0 });
    await world.runUntil('2027-01-04T08:59:00Z');
    await world.import(['late']);
    await world.runUntil('2027-01-04T09:00:00Z');

    expect(await world.outcomes()).toEqual([['published', 'late']]);
  });

  test('slots recorded as missed by a clock set ahead run after all', async () => {
    const world = await openWorld(store);
    await world.import(['a']);
    await world.wakeAt('2027-01-09T08:00:00Z');
    await world.wakeAt('2027-01-04T08:30:00Z');
    await world.runUntil('2027-01-04T09:00:00Z');

    expect(await world.outcomes()).toEqual([['published', 'a']]);
    expect(await world.report()).toMatchObject({ due: 1 });
  });

  test('substitution stops at the budget', async () => {
    const world = await openWorld(store, { maxSubstitutes: 0 });
    await world.import(['a', 'b']);
    await world.runUntil('2027-01-04T08:59:00Z');
    await world.hold({ id: 'a' });
    await world.runUntil('2027-01-04T12:00:00Z');

    expect(await world.outcomes()).toEqual([
      ['breached', 'substitutes_exhausted'],
      ['published', 'b'],
    ]);
  });

  test('the filter sets aside what it excludes, lists twenty, counts the rest, and spends one cycle', async () => {
    const bluesky = await freshBluesky();
    const world = await openWorld(store, { bluesky, destination: { type: 'folder', path: 'out' } });
    const long = Array.from({ length: 31 }, (_, index) => ({
      id: `long${index}`,
      text: `${index} `.repeat(200),
    }));
    await world.import([...long, 'short']);
    world.changeSettings({ destination: bluesky.target });
    await world.runUntil('2027-01-04T09:00:00Z');

    const events = await world.events('2027-01-04T09:00:00Z');
    expect(await world.slot('2027-01-04T09:00:00Z')).toMatchObject({ itemId: 'short', substituteCycles: 1 });
    expect(events.filter(({ check }) => check === 'length')).toHaveLength(1 + 20);
    expect(events.map(({ reason }) => reason)).toContain('10 more candidates were excluded.');
    expect((await world.queue({ state: ['held'] })).items.map(({ check }) => check)).toEqual(
      long.map(() => 'length'),
    );
  });

  test('with `plannedFor: pin`, a label pins and an overdue row is held', async () => {
    const world = await openWorld(store);
    await world.import([post('earlier', { plannedFor: '2027-01-04 10:30' })]);
    world.changeSettings({ plannedFor: 'pin' });
    const { items, warnings } = await world.import([
      post('overdue', { plannedFor: '2027-01-03 09:00' }),
      post('noon', { plannedFor: '2027-01-04 12:00' }),
    ]);
    expect(items.map(({ state, lane }) => [state, lane])).toEqual([
      ['held', 'planned'],
      ['queued', 'pinned'],
    ]);
    expect(warnings).toMatchObject([{ row: 1, itemId: 'overdue' }]);
    expect(await problemsOf(world.import([post('x', { plannedFor: '2027-01-05' })]))).toHaveLength(1);

    await world.runUntil('2027-01-04T12:00:00Z');
    expect(await world.item('earlier')).toMatchObject({ publishedAt: '2027-01-04T10:30:00Z' });
    expect(world.files()).toEqual(['earlier.md', 'noon.md']);
  });
});
