import { describe, expect, test } from 'vitest';
import { STORES } from '../support/stores.ts';
import { news, openWorld, post } from '../support/world.ts';

const codes = ({ warnings }) => warnings.map(({ code }) => code);

test.each([{ plannedFor: '2027-01-05 12:00' }, { at: '2027-01-05 12:00' }, { reserve: true }])(
  'an update of only its place, to %o, leaves an approval standing',
  async (place) => {
    const world = await openWorld('sqlite', { approval: true });
    const row = news('a', '2027-01-04T07:00:00Z');
    await world.import([row]);
    await world.approve({ id: 'a' });

    const moved = await world.import([{ ...row, ...place }], { update: true });
    expect(moved).toMatchObject({ updated: 1, items: [{ approved: true }], warnings: [] });
    const reworded = await world.import([{ ...row, ...place, text: `Now ${row.text}` }], { update: true });
    expect(reworded.items).toMatchObject([{ approved: false }]);
    expect(codes(reworded)).toContain('approval_voided');
  },
);

test.each([
  ['hold', 'held'],
  ['cancel', 'cancelled'],
])('after `%s`, a change says that the item is still %s, and how to release it', async (setAside, state) => {
  const world = await openWorld('sqlite');
  await world.import(['a']);
  await world[setAside]({ id: 'a', reason: 'legal' });

  const answers = [
    await world.move({ id: 'a', at: '2027-01-05 09:00' }),
    await world.edit({ id: 'a', fields: { text: 'Better words' } }),
    await world.approve({ id: 'a' }),
    await world.import([post('a', { text: 'Best words' })], { update: true }),
  ];
  const message = expect.stringMatching(new RegExp(`still ${state}.*legal.*slotline release a`));
  for (const { warnings } of answers)
    expect(warnings).toMatchObject([
      { code: 'still_set_aside', itemId: 'a', message, remedies: ['release'] },
    ]);
  expect(codes(await world.release({ id: 'a' }))).toEqual([]);
});

describe.each(STORES)('a slot that breaches on %s', (store) => {
  async function lastWord(options, rows) {
    const world = await openWorld(store, options);
    await world.import(rows);
    await world.runUntil('2027-01-04T09:00:00Z');
    expect(await world.outcomes()).toEqual([['breached', 'no_candidate']]);
    return { ...(await world.events('2027-01-04T09:00:00Z')).at(-1), notice: world.notices.at(-1).message };
  }

  test.each([3, 0])(
    'says that three posts await approval, with maxSubstitutes %i',
    async (maxSubstitutes) => {
      const rows = [
        'a',
        post('b', { plannedFor: '2027-01-04 09:00' }),
        post('c', { at: '2027-01-04 09:00' }),
      ];
      const later = post('later', { plannedFor: '2027-01-05' });
      const { reason, check, notice } = await lastWord({ approval: true, maxSubstitutes }, [...rows, later]);

      expect(check).toBe('approval');
      for (const words of [reason, notice]) expect(words).toContain('3 items await approval (c, b, a).');
    },
  );

  test('stops counting at twenty', async () => {
    const ids = Array.from({ length: 22 }, (_, index) => `p${index}`);
    expect((await lastWord({ approval: true }, ids)).reason).toContain(
      'More than 20 items await approval (p0, p1, p2 and more).',
    );
  });

  test('does not call the stock empty while a sequel waits', async () => {
    const rows = [
      post('a', { plannedFor: '2027-01-05' }),
      post('b', { sequel_to: 'a', relation: 'improvement' }),
    ];
    expect((await lastWord({}, rows)).reason).toBe('What is in stock may not go out yet.');
  });
});

test('each field that a folder has no use for is named, once', async () => {
  const world = await openWorld('sqlite');
  const { added, warnings } = await world.import([
    post('plain', { card: false, title: 'A title' }),
    post('a', { labels: ['nudity'], replies: 'nobody', card: 'https://example.com/a', langs: ['en'] }),
    post('b', { labels: ['nudity'] }),
  ]);

  expect(added).toBe(3);
  expect(warnings.map(({ code, field, row }) => [code, field, row])).toEqual(
    ['card', 'langs', 'labels', 'replies'].map((field) => ['field_ignored', field, 2]),
  );
  expect(warnings[2].message).toMatch(/^"labels" is left out of this item and 1 more: .* a folder/);
  expect(codes(await world.edit({ id: 'plain', fields: { replies: 'nobody' } }))).toEqual(['field_ignored']);
});
