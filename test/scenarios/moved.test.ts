import { expect, test } from 'vitest';
import { openCli } from '../support/cli.ts';
import { openWorld, post } from '../support/world.ts';

const numbered = (count) => Array.from({ length: count }, (_, index) => `p${index}`);
const moves = ({ moved }) =>
  moved.items.map(({ id, from, to }) => `${id} ${from?.slice(8, 13)} ${to?.slice(8, 13)}`);

test('`add --next` on a stock labelled for every slot moves one post, and says which', async () => {
  const rows = ['04 09:00', '04 18:00', '05 09:00'].map((time, index) =>
    post(`p${index}`, { plannedFor: `2027-01-${time}` }),
  );
  const { slotline, json, write } = openCli();
  write('stock.json', JSON.stringify(rows));
  await slotline('import', 'stock.json');

  expect((await json('add', 'Breaking', '--next', '--dry-run')).moved).toEqual({
    count: 1,
    partial: false,
    later: 1,
    earlier: 0,
    items: [
      {
        id: 'p0',
        channel: 'posts',
        text: 'Post p0',
        from: '2027-01-04T00:00:00Z',
        to: '2027-01-05T09:00:00Z',
      },
    ],
  });
  expect((await slotline('add', 'Breaking', '--next')).stdout).toMatch(
    /This moves 1 other item later:\n.*\n *p0 +Mon 2027-01-04 09:00 +Tue 2027-01-05 18:00 +Post p0/,
  );
  expect((await slotline('add', 'Some day')).stdout).not.toContain('moves');
});

test('each kind of change names the other items that it moves, and never the reserve', async () => {
  const world = await openWorld('sqlite');
  await world.import(['a', 'b', post('spare', { reserve: true })]);

  expect(moves(await world.import(['c']))).toEqual([]);
  expect(moves(await world.edit({ id: 'a', fields: { text: 'Better words' } }))).toEqual([]);
  expect(moves(await world.hold({ id: 'b' }))).toEqual(['c 04T18 04T12']);
  expect(moves(await world.release({ id: 'b' }))).toEqual(['c 04T12 04T18']);
  expect(moves(await world.move({ id: 'c', top: true }))).toEqual(['a 04T09 04T12', 'b 04T12 04T18']);
  expect(moves(await world.swap({ rows: [{ data: post('d', { replaces: 'c' }) }] }))).toEqual([]);
  expect(moves(await world.edit({ id: 'd', fields: { sequel_to: 'a', relation: 'improvement' } }))).toEqual([
    'a 04T12 04T09',
  ]);
  expect(moves(await world.cancel({ id: 'a' }))).toEqual(['b 04T18 04T09', 'd 04T12 undefined']);
});

test('cancelling an item that its slot has claimed names the substitute', async () => {
  const world = await openWorld('sqlite');
  await world.import(['a', 'b']);
  await world.runUntil('2027-01-04T08:59:00Z');

  expect(moves(await world.cancel({ id: 'a' }))).toEqual(['b 04T12 04T09']);
});

test('many moves are summed up, however far down the queue they are', async () => {
  const { slotline, json, write } = openCli();
  write('stock.json', JSON.stringify(numbered(300).map((id) => post(id))));
  await slotline('import', 'stock.json');

  const { moved } = await json('cancel', 'p250');
  expect(moved).toMatchObject({ count: 49, earlier: 49, later: 0, partial: true });
  expect(moved.items.map(({ id }) => id)).toEqual(numbered(271).slice(251));
  const { stdout } = await slotline('hold', 'p0');
  expect(stdout).toContain('This moves at least 99 other items earlier. The 5 soonest:');
  expect(stdout.split('\n').length).toBeLessThan(15);
});
