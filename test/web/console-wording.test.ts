import { expect, test } from 'vitest';
import { candidatesOf, unlistedIn } from '../../console/slot/story.ts';
import { yieldsToForce } from '../../console/text/words.ts';
import { news, openWorld, post, problemsOf, slotAt } from '../support/world.ts';

const NINE = '2027-01-04T09:00Z';

async function openConsoleWorld(options) {
  const world = await openWorld('sqlite', options);
  world.runtime.face = 'console';
  return world;
}

async function candidatesAtNine(world) {
  const { slot, events } = await world.trail({ id: slotAt(NINE) });
  return candidatesOf(slot, events);
}

test('only a refusal that force would lift gets the offer to do it anyway', async () => {
  const world = await openConsoleWorld({ freshness: '12h' });
  await world.import([news('n', '2027-01-03T22:00:00Z'), post('--force')]);

  const pushed = await problemsOf(world.move({ id: '--force', top: true }));
  expect(yieldsToForce(pushed)).toBe(true);
  expect(pushed[0].message).not.toContain('--force');

  const repeated = await problemsOf(world.import([post('again', { text: 'Post --force' })]));
  expect(repeated[0].message).toContain('--force');
  expect(yieldsToForce(repeated)).toBe(false);
});

test('advice for the command line becomes advice for the console', async () => {
  const world = await openConsoleWorld({ freshness: '12h' });
  const shown = async (operation) => (await problemsOf(operation))[0].message;
  await world.import(['a', post('pinned', { at: '2027-01-04T08:10:00Z' })]);
  await world.hold({ id: 'pinned' });
  world.clock.set('2027-01-04T08:20:00Z');

  expect(await shown(world.import([news('n', '2027-01-03T22:00:00Z')]))).toMatch(/to an earlier slot\.$/);
  expect(await shown(world.import([news('n', '2027-01-03T20:30:00Z')]))).toMatch(/Try posting it now\.$/);
  expect(await shown(world.release({ id: 'pinned' }))).toMatch(/First change its time\.$/);
  world.changeSettings({ approval: true });
  expect((await world.item('a')).reason).toMatch(/Approve it in the queue\.$/);
});

test("a slot's story tells what was refused from what only waits, and counts what the trail leaves out", async () => {
  const world = await openWorld('sqlite', { freshness: '30d' });
  const stories = Array.from({ length: 23 }, (_, index) =>
    news(`n${index}`, '2027-01-03T09:00:00Z', { reserve: true, allowRepeat: 'A series' }),
  );
  await world.import([post('pinned', { at: NINE }), ...stories]);
  for (const { id } of stories) await world.approve({ id });
  world.changeSettings({ freshness: '12h', approval: true });
  await world.runUntil(NINE);

  const [waiting, refused] = await candidatesAtNine(world);
  expect(waiting).toMatchObject({ result: 'waiting', reason: expect.stringMatching(/^It is not approved/) });
  expect(refused).toMatchObject({ result: 'refused', reason: expect.stringMatching(/^The source/) });
  const events = await world.events(NINE);
  const listed = events.filter(({ itemId }) => itemId?.startsWith('n')).length;
  expect(listed).toBeLessThan(stories.length);
  expect(listed + unlistedIn(events)).toBe(stories.length);
});

test.each([
  [{ approval: true }, 'waiting', /^It is not approved/],
  [{ freshness: '12h' }, 'refused', /^The source/],
])('a claimed item that %o stops is shown as %s', async (change, result, reason) => {
  const world = await openWorld('sqlite');
  await world.import([news('n', '2027-01-03T09:00:00Z')]);
  await world.runUntil('2027-01-04T08:59Z');
  world.changeSettings(change);
  await world.runUntil(NINE);

  const { slot, events } = await world.trail({ id: slotAt(NINE) });
  const untilStopped = events.slice(0, events.findIndex(({ check }) => check) + 1);
  expect(candidatesOf(slot, untilStopped)).toMatchObject([{ result, reason: expect.stringMatching(reason) }]);
});
