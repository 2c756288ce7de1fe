import { expect, test } from 'vitest';
import { openDesk } from '../stock-files/desk.ts';
import { openPosting } from '../support/posting.ts';
import { openWorld, post, problemsOf } from '../support/world.ts';
import { sentBy } from './sent.ts';

const TEXT = 'Office hours start in ten minutes in the usual room';
const AT = '2027-01-05 10:00';
const update = { update: true };
const coming = async (world, days) =>
  (await world.forecast({ days })).slots.flatMap(({ itemId }) => itemId ?? []);

/** The row's first outing is on Tuesday, and it is now Wednesday morning. */
async function afterFirst(row, options = { slots: [] }) {
  const desk = await openDesk('sqlite', options);
  const { items } = await desk.save([{ text: TEXT, at: AT, ...row }]);
  await desk.runUntil('2027-01-06T08:00:00Z');
  return Object.assign(desk, { id: items[0].id });
}

test.each([{ evergreen: '2d' }, { repeat: 'daily' }])(
  'correcting the row of %j does not bring back what was stopped',
  async (fields) => {
    const desk = await afterFirst(fields, { slots: ['11:00'] });
    await desk.cancel({ id: desk.id, all: true });
    const rows = [{ text: `${TEXT} today`, at: AT, ...fields }];
    expect(await desk.save(rows, update)).toMatchObject({
      added: 0,
      warnings: [{ code: 'still_set_aside' }],
    });
    expect(await desk.save(rows, { sync: true })).toMatchObject({ added: 0, skipped: 1 });
    expect(await coming(desk, 7)).toEqual([]);
  },
);

test('a row that stopped being evergreen can be so again', async () => {
  const desk = await afterFirst({ evergreen: { after: '2d', times: 2 } }, { slots: ['11:00'] });
  const row = { text: `${TEXT}s`, at: AT };
  await desk.save([row], update);
  expect(await coming(desk, 7)).toEqual([]);
  await desk.save([{ ...row, evergreen: { after: '2d', times: 2 } }], update);
  expect(await coming(desk, 7)).toEqual([`${desk.id}~2`]);
});

test.each([{}, { evergreen: true }])(
  'a row of %j that has gone out can gain a rule, and lose it',
  async (was) => {
    const desk = await afterFirst({ id: 'h', ...was });
    const row = { id: 'h', text: TEXT, at: AT, repeat: 'FREQ=DAILY;COUNT=9' };
    expect((await desk.save([row], update)).items).toMatchObject([
      { id: 'h~20270106T1000', state: 'queued' },
    ]);
    await desk.runUntil('2027-01-08T08:00:00Z');
    expect(await sentBy(desk)).toEqual(['h', 'h~20270106T1000', 'h~20270107T1000']);
    expect(await desk.save([row], update)).toMatchObject({ skipped: 1 });

    const text = `${TEXT}s`;
    expect((await desk.save([{ ...row, text }], update)).items).toMatchObject([{ text, state: 'queued' }]);
    expect(await coming(desk, 30)).toHaveLength(6);
    await desk.save([{ ...row, text, repeat: undefined }], update);
    expect(await coming(desk, 30)).toEqual([]);
  },
);

test('a rule is not ended in silence by a row that asks for returns instead', async () => {
  const desk = await afterFirst({ repeat: 'daily' });
  expect(await problemsOf(desk.save([{ text: TEXT, at: AT, evergreen: true }], update))).toMatchObject([
    { code: 'two_repeats' },
  ]);
  expect(await coming(desk, 2)).toHaveLength(2);
});

test('an occurrence that is missed for want of approval says so, before and after', async () => {
  const world = await openWorld('sqlite', { slots: [], approval: true });
  const { items } = await world.import([post('h', { at: AT, repeat: 'weekly' })]);
  expect(items[0].predictedRefusal.reason).toContain('not approved');
  await world.runUntil('2027-01-06T08:00:00Z');
  expect((await world.needs()).needs).toContainEqual(
    expect.objectContaining({ code: 'pin_missed', message: expect.stringContaining('not approved') }),
  );
});

test("a row that names a channel's former name is told the present one", async () => {
  const desk = await openDesk();
  desk.setChannels({ main: { formerly: 'posts' }, other: {} });
  expect(await problemsOf(desk.save([{ text: TEXT, channels: ['posts', 'other'] }]))).toMatchObject([
    { message: expect.stringContaining('it is now main') },
  ]);
});

test('unpublishing one outing of an evergreen names those that stay up', async () => {
  const { world } = await openPosting('sqlite', [
    { id: 'a', text: TEXT, evergreen: { after: '1h', times: 3 } },
  ]);
  await world.runUntil('2027-01-07T23:00:00Z');
  const stillUp = async (id) => (await world.unpublish({ id })).warnings.map(({ message }) => message);
  expect(await stillUp('a~2')).toEqual([expect.stringContaining('as a, a~3.')]);
  expect(await stillUp('a')).toEqual([expect.stringContaining('as a~3.')]);
  expect(await stillUp('a~3')).toEqual([]);
});
