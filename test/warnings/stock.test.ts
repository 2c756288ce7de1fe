import { expect, test } from 'vitest';
import { keep } from '../../src/keeper/round.ts';
import { openWorld, post } from '../support/world.ts';

const blog = { timezone: 'UTC', slots: ['08:30'], destination: { type: 'folder', path: 'site' } };
const SUBJECTS = 'owls ferns tides kilns maps bells moths yeast slate'.split(' ');

/** Nine articles, one a day, and nine posts that each announce one half an hour later. */
async function nineAndNine() {
  const world = await openWorld('sqlite', { slots: ['09:00'], settings: { channels: { blog } } });
  await world.import([
    ...SUBJECTS.map((id) => ({ id, channel: 'blog', title: `On ${id}`, text: id })),
    ...SUBJECTS.map((id) => post(`new-${id}`, { channel: 'posts', announces: id })),
  ]);
  const stock = {};
  const observer = { ...world.runtime.observer, stock: (channel, days) => (stock[channel] = days) };
  async function measure() {
    await keep({ ...world.runtime, observer });
    return stock.posts;
  }
  const warned = () => world.notices.filter(({ channel }) => channel === 'posts').map(({ kind }) => kind);
  return { world, measure, warned };
}

test('posts that announce coming articles are stock to the keeper, as they are to the forecast', async () => {
  const { world, measure, warned } = await nineAndNine();
  expect((await world.forecast({ channel: 'posts' })).channels).toMatchObject([{ gaps: 0, daysOfStock: 9 }]);
  expect(await measure()).toBe(7);
  expect(warned()).toEqual([]);
});

test("when the articles' channel is paused, the keeper sees the posts' gap at its next look", async () => {
  const { world, measure, warned } = await nineAndNine();
  await measure();
  await measure();
  await world.pause({ channel: 'blog' });

  const [{ firstGapAt }] = (await world.forecast({ channel: 'posts' })).channels;
  expect(firstGapAt).toBe('2027-01-04T09:00:00Z');
  expect(await measure()).toBe(1 / 24);
  expect(warned()).toEqual(['low_stock']);
});
