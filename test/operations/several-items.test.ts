import { expect, test } from 'vitest';
import { openCli } from '../support/cli.ts';
import { news, openWorld, post, problemsOf } from '../support/world.ts';

const states = async (world) => (await world.queue()).items.map(({ id, state }) => `${id} ${state}`).sort();

test('several items are approved, held, cancelled and released at once', async () => {
  const world = await openWorld('sqlite', { approval: true });
  await world.import(['a', 'b', 'c']);

  const approved = await world.approve({ ids: ['c', 'a', 'c'] });
  expect(approved.items.map(({ id, predictedAt }) => [id, predictedAt])).toEqual([
    ['c', '2027-01-04T12:00:00Z'],
    ['a', '2027-01-04T09:00:00Z'],
  ]);
  await world.hold({ ids: ['a', 'b'] });
  await world.cancel({ ids: ['b', 'c'] });
  expect(await states(world)).toEqual(['a held', 'b cancelled', 'c cancelled']);
  expect(await world.release({ ids: ['a', 'b', 'c'] })).toMatchObject({ changed: true });
  expect(await world.release({ ids: ['a', 'b', 'c'] })).toMatchObject({ changed: false });
  expect(await states(world)).toEqual(['a queued', 'b queued', 'c queued']);
});

test('if one of them cannot be changed none is, and the answer lists every fault', async () => {
  const world = await openWorld('sqlite');
  await world.import(['sent', 'a', 'b']);
  await world.runUntil('2027-01-04T09:00:00Z');

  const problems = await problemsOf(world.cancel({ ids: ['a', 'typo', 'sent', 'b'] }));
  expect(problems.map(({ itemId }) => itemId)).toEqual(['typo', 'sent']);
  expect(await states(world)).toEqual(['a queued', 'b queued', 'sent published']);
  for (const input of [{}, { ids: [] }, { id: 'a', ids: ['b'] }, { ids: ['a', 'b'], version: 'x' }])
    await expect(world.approve(input)).rejects.toMatchObject({ kind: 'usage' });
});

test('more items than fit in one commit, one of them claimed, are all held', async () => {
  const world = await openWorld('sqlite');
  const ids = Array.from({ length: 60 }, (_, index) => `p${index}`);
  await world.import(ids);
  await world.runUntil('2027-01-04T08:59:00Z');
  await world.hold({ ids });
  await world.runUntil('2027-01-04T09:00:00Z');

  expect((await world.queue({ state: ['held'] })).items).toHaveLength(60);
  expect(world.files()).toEqual([]);
});

test('the command line takes one id or several', async () => {
  const { slotline, json } = openCli();
  for (const id of ['a', 'b', 'c']) await slotline('add', `Post ${id}`, '--id', id);

  const one = await json('hold', 'a');
  expect(one.item).toMatchObject({ id: 'a', state: 'held' });
  expect(one).not.toHaveProperty('items');
  expect((await slotline('cancel', 'b', 'c')).stdout).toMatch(/b +cancelled.*\n *c +cancelled/);
  expect((await json('release', 'a', 'b')).items).toMatchObject([{ state: 'queued' }, { state: 'queued' }]);
  expect((await slotline('approve', 'a', '--if-version', 'old')).stderr).toMatch(/edited since/);
});

test.each([
  ['open posts', () => ({})],
  ['posts with labels', (slot) => ({ plannedFor: slot.at })],
])('eight %s that a swap displaced are released, and the news keeps its slots', async (_, placed) => {
  const world = await openWorld('sqlite');
  const slots = (await world.forecast()).slots.slice(0, 8);
  const ids = slots.map((_, index) => `good${index}`);
  await world.import(slots.map((slot, index) => post(ids[index], placed(slot))));
  const rows = ids.map((id, index) => ({
    data: news(`news${index}`, '2027-01-04T07:00:00Z', { replaces: id }),
  }));
  const { displaced } = await world.swap({ rows });
  expect(displaced).toEqual({ ids, message: expect.stringContaining(`slotline release ${ids.join(' ')}`) });

  await world.release({ ids: displaced.ids });
  const order = (await world.forecast()).slots.slice(0, 16).map(({ itemId }) => itemId);
  expect(order).toEqual([...rows.map(({ data }) => data.id), ...ids]);
});

test('a displaced item has its own place back once its replacement is cancelled', async () => {
  const world = await openWorld('sqlite');
  await world.import(['a', 'b']);
  await world.swap({ rows: [{ data: post('new', { replaces: 'a' }) }] });
  await world.cancel({ id: 'new' });

  expect((await world.release({ id: 'a' })).item.predictedAt).toBe('2027-01-04T09:00:00Z');
});
