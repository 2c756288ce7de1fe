import { expect, test } from 'vitest';
import { offersOf } from '../../src/operations/offers.ts';
import { openCli, TOKYO } from '../support/cli.ts';
import { openWorld, problemsOf } from '../support/world.ts';

test('an approval can be withdrawn until the send, even after a slot has claimed the item', async () => {
  const world = await openWorld('sqlite', { approval: true });
  await world.import(['a', 'b']);
  await world.approve({ ids: ['a', 'b'] });
  await world.runUntil('2027-01-04T08:59:00Z');
  expect((await world.item('a')).state).toBe('claimed');

  expect(await world.approve({ id: 'a', withdraw: true })).toMatchObject({ item: { approved: false } });
  await world.runUntil('2027-01-04T12:30:00Z');

  expect(await world.outcomes()).toEqual([
    ['substituted', 'b'],
    ['breached', 'no_candidate'],
  ]);
  expect((await world.approve({ id: 'a', withdraw: true })).changed).toBe(false);
  expect(await problemsOf(world.approve({ id: 'b', withdraw: true }))).toMatchObject([{ code: 'too_late' }]);
});

test('the command line and HTTP withdraw one, and MCP cannot', async () => {
  const { json } = openCli({ 'slotline.yaml': `${TOKYO}    approval: true\n` });
  const [{ id }] = (await json('add', 'Hello')).items;
  await json('approve', id);
  expect(await json('approve', id, '--withdraw')).toMatchObject({ changed: true, item: { approved: false } });

  const withdrawing = (face) => offersOf(face).flatMap(({ name, input }) => (input.withdraw ? name : []));
  expect([withdrawing('http'), withdrawing('mcp')]).toEqual([['approve'], []]);
});
