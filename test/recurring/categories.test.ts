import { describe, expect, test } from 'vitest';
import { concernsOf } from '../../src/keeper/concerns.ts';
import { lookAhead } from '../../src/operations/reports/look-ahead.ts';
import { settingsSchema } from '../../src/settings/schema.ts';
import { STORES } from '../support/stores.ts';
import { openWorld, post, problemsOf } from '../support/world.ts';

const slots = ['09:00', '12:00', '18:00', { at: 'mon-fri 12:00', category: 'Tips' }];
const tip = (id, fields = {}) => post(id, { category: 'tips', ...fields });
const codes = (problems) => problems.map(({ code }) => code);

describe.each(STORES)('on %s', (store) => {
  test('a slot takes its own category, then the reserve, and a plain slot whatever has no slots', async () => {
    const world = await openWorld(store, { slots });
    await world.import([
      tip('t1', { category: ' TIPS ' }),
      tip('t2', { at: '2027-01-05 18:00' }),
      post('a', { category: 'news' }),
      'b',
      post('c', { category: 'jobs' }),
      post('spare', { reserve: true }),
      tip('spare-tip', { reserve: true }),
      post('d', { category: 'news' }),
      'e',
      'f',
    ]);
    const forecast = await world.forecast({ days: 4 });
    await world.runUntil('2027-01-07T13:00:00Z');
    const sent = ['a', 't1', 'b', 'c', 'spare-tip', 't2', 'd', 'spare', 'e', 'f', 'no_candidate'];
    expect((await world.outcomes()).map(([, what]) => what)).toEqual(sent);
    expect(forecast.slots.slice(0, 11).map(({ itemId, reason }) => itemId ?? reason)).toEqual(sent);
    expect((await world.slot('2027-01-07T12:00:00Z')).detail).toContain('takes the category "tips"');
  });

  test('an item never goes out after it expires', async () => {
    const world = await openWorld(store);
    await world.import(['a', 'b', post('offer', { expiresAt: '2027-01-04' }), 'c']);
    expect(await world.item('offer')).toMatchObject({ expiresAt: '2027-01-04T23:59:59Z' });
    expect(await problemsOf(world.import([post('late', { expires: '2027-01-05 11:00' })]))).toMatchObject([
      { check: 'expiry', code: 'past_expiry', message: expect.stringContaining('Places 1 to 4') },
    ]);
    expect(codes(await problemsOf(world.import(['first'], { next: true })))).toEqual(['pushed_too_late']);
    await world.import(['first'], { next: true, force: true });
    await world.runUntil('2027-01-05T10:00:00Z');
    expect(await world.item('offer')).toMatchObject({ state: 'expired', check: 'expiry' });
    expect((await world.outcomes()).at(-1)).toEqual(['substituted', 'c']);
  });
});

test('the stock is measured, and warned of, by category', async () => {
  const world = await openWorld('sqlite', { slots });
  await world.import([...'abcdefghij']);
  const dry = await world.forecast();
  expect(codes(dry.warnings)).toContain('category_empty');
  expect(dry.channels[0]).toMatchObject({
    daysOfStock: 0.2,
    empty: false,
    categories: [
      { name: null, daysOfStock: 5, empty: false },
      { name: 'tips', gaps: 5, daysOfStock: 0.2, empty: true },
    ],
  });
  const concerns = concernsOf(await lookAhead(world.runtime, world.runtime.settings.channels.get('posts')));
  expect(concerns.find(({ key }) => key === 'stock:tips').phrase).toBe(
    'Mon 2027-01-04 12:00 (category "tips")',
  );

  // A category that loses its slots joins the rest of the queue, in its order.
  await world.import([tip('t1'), 'k']);
  world.changeSettings({ slots: ['09:00'] });
  expect((await world.queue()).items.map(({ id }) => id).slice(-3)).toEqual(['j', 't1', 'k']);
});

test('an item that no slot will take, and two categories at one time, are named', async () => {
  const world = await openWorld('sqlite', { slots: slots.slice(-1) });
  const { warnings } = await world.import([post('a', { category: 'tipps' })]);
  expect(codes(warnings)).toEqual(['category_misspelt', 'no_slots']);
  const channel = { timezone: 'UTC', destination: { type: 'folder', path: 'out' } };
  const issueOf = (slots) =>
    settingsSchema.safeParse({ channels: { a: { ...channel, slots } } }).error.issues[0];
  expect(issueOf([...slots, { at: 'fri 12:00', category: 'jobs' }]).message).toContain('"tips" and "jobs"');
  expect(issueOf([{ at: '12:00', catgory: 'jobs' }]).message).toContain('Did you mean "category"?');
});
