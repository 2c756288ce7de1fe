import { expect, test } from 'vitest';
import { openCli } from '../support/cli.ts';
import { openWorld, problemsOf } from '../support/world.ts';

test("a report's days are whole ones in the channel's zone, and end with today", async () => {
  const world = await openWorld('sqlite', { timezone: 'Asia/Tokyo', now: '2027-01-03T23:00:00Z' });
  await world.runUntil('2027-01-06T01:00:00Z');

  expect((await world.report({ days: 2 })).channels).toMatchObject([
    { since: '2027-01-04T15:00:00Z', until: '2027-01-06T14:59:59.999Z', due: 4 },
  ]);
  expect(await world.report()).toEqual(await world.report({ since: '2026-12-08', until: '2027-01-06' }));
  expect(await problemsOf(world.report({ days: 2, since: '7d' }))).toMatchObject([{ code: 'usage' }]);
});

test('the command line states the period', async () => {
  const { slotline } = openCli();
  expect((await slotline('report')).stdout).toContain('From Sun 2026-12-06 to Mon 2027-01-04,');
  expect((await slotline('report', '--since', '2h')).stdout).toContain('From Mon 2027-01-04 06:00 to now,');
});
