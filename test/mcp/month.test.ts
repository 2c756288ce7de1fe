import { expect, test } from 'vitest';
import { englishPosts } from '../../dev/bench/sizes/english.ts';
import { DAY, rfc3339 } from '../../src/domain/time.ts';
import { news, openWorld } from '../support/world.ts';
import { connect, REVISIONS } from './agent.ts';

test.each(REVISIONS)('an agent runs a month of refills, swaps and a correction, in %s', async (revision) => {
  const world = await openWorld('sqlite', { slots: ['09:00', '15:00'] });
  const { client, call } = await connect(world, { revision });
  expect(client.getNegotiatedProtocolVersion()).toBe(revision);
  const texts = englishPosts(1);
  const answers = [];
  const ask = async (name, input) => {
    answers.push(await call(name, input));
    expect(answers.at(-1)).toMatchObject({ ok: true });
    return answers.at(-1);
  };
  const coming = async () => (await ask('forecast', { days: 7 })).slots;

  const expected = [];
  for (let week = 0; week < 4; week++) {
    const gaps = (await coming()).filter(({ state }) => state === 'gap');
    expect(gaps).toHaveLength(14);
    await ask('add', { rows: gaps.map(() => ({ text: texts.next().value })) });

    const [first, second] = await coming();
    const story = news(`news-${week}`, rfc3339(world.clock.now()), { replaces: first.itemId });
    const { displaced } = await ask('swap', { rows: [story] });
    await ask('cancel', { ids: displaced.ids });
    if (week === 1) {
      const correction = { text: 'Correction: it is $4 million, not $40 million', sequel_to: 'news-0' };
      const row = { ...correction, id: 'correction', relation: 'correction', replaces: second.itemId };
      await ask('swap', { rows: [row] });
    }
    expected.push(...(await coming()).map(({ itemId }) => itemId));
    await world.runUntil(rfc3339(world.clock.now() + 7 * DAY));
  }

  expect(await ask('report')).toMatchObject({ due: 56, fillRate: 1 });
  const { items, said } = await ask('queue', { state: ['published'] });
  expect(items.map(({ id }) => id)).toEqual(expected.toReversed());
  expect(expected).toContain('correction');
  expect(said.length).toBeLessThan(2 * items.map(({ text }) => text).join('').length);
  expect((await ask('show', { id: 'correction' })).item).toMatchObject({ uri: expect.any(String) });
  expect((await ask('trail', { id: 'correction' })).events[0].by).toBe('agent stocker');
  expect(answers.filter((answer) => answer.said.includes(':null'))).toEqual([]);
});
