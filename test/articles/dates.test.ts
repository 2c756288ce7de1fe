import { expect, test } from 'vitest';
import { openBlog } from '../support/articles.ts';

const article = (fields, body = 'Body') => `---\n${fields}\n---\n${body}\n`;

test.each([
  ['a.md', 'date: 2027-04-01T09:00:00Z', '2027-04-01T09:00:00Z'],
  ['a.md', 'date: 2026-12-01\npublishDate: 2027-04-01T09:00:01Z', '2027-04-02T00:00:00Z'],
  ['a.md', 'published: true\npublished_at: 2027-04-01 12:00', '2027-04-01T09:00:00Z'],
  ['a.md', 'publishedDate: 2027-04-01', '2027-04-01T00:00:00Z'],
  ['a.md', 'date: 2027-02-01\npublish_on: 2027-04-01\nreleaseDate: 2027-05-01', '2027-04-01T00:00:00Z'],
  ['a.md', 'date: { created: 2027-04-01, updated: 2027-05-01 }', '2027-04-01T00:00:00Z'],
  ['20270401-a.md', 'title: A', '2027-04-01T00:00:00Z'],
  ['2027_04_01_a.md', 'title: A', '2027-04-01T00:00:00Z'],
  ['2027/04/01/a/index.md', 'title: A', '2027-04-01T00:00:00Z'],
  ['20271399-a.md', 'title: A', '2027-01-04T00:00:00Z'],
  ['2027-04-01-a.md', 'title: A', '2027-04-01T00:00:00Z'],
  ['2027-04-01-a/index.md', 'date: 2027-01-04', '2027-04-01T00:00:00Z'],
  ['a.md', 'date: 2027-04-01 09:00:00 0800 -0700', '2027-04-02T00:00:00Z'],
  ['a.md', 'date: 2027-04-01\nplannedFor: 2027-01-05', '2027-04-01T00:00:00Z'],
])('%s with %j, imported in January, waits for %s', async (name, fields, predictedAt) => {
  const { json } = openBlog({ [name]: article(fields) });
  for (const flags of [['--dry-run'], ['--as-new']])
    expect((await json('import', 'drafts', ...flags)).items).toMatchObject([{ predictedAt }]);
});

test('a dated article goes out on its date, ahead of the undated ones that are still waiting', async () => {
  const { json, publishAll } = openBlog({
    'a.md': 'One',
    'b.md': 'Two',
    'c.md': 'Three',
    'd.md': article('date: 2027-01-05'),
  });
  await json('import', 'drafts');
  await publishAll();
  const { slots } = await json('slots', '--state', 'published');
  expect(slots.map(({ itemId }) => itemId)).toEqual(['a', 'b', 'd', 'c']);
});

test.each(['status: Draft', 'isDraft: true'])('one with %j is held as a draft', async (fields) => {
  const { json } = openBlog({ 'a.md': article(fields) });
  expect((await json('import', 'drafts')).items).toMatchObject([{ state: 'held' }]);
});

test('no move, release or substitution sends it early', async () => {
  const { json, runAt, out } = openBlog({ 'a.md': article('draft: true\ndate: 2027-01-06') });
  await json('import', 'drafts');
  const steps = [
    ['release', 'a'],
    ['move', 'a', '--open'],
    ['move', 'a', '--top'],
    ['move', 'a', '--reserve'],
  ];
  for (const [index, step] of steps.entries()) {
    expect((await json(...step)).item).toMatchObject({ predictedAt: '2027-01-06T00:00:00Z' });
    await runAt(`2027-01-0${4 + (index >> 1)}T0${index % 2 ? 9 : 0}:00:00Z`);
    expect(out()).toEqual({});
  }
  const { problems } = await json('move', 'a', '--at', '2027-01-05 23:00');
  expect(problems).toMatchObject([{ code: 'pin_before_date' }]);
  await runAt('2027-01-06T00:00:00Z');
  expect(Object.keys(out())).toEqual(['a.md']);
});

test('a new date in the file is its new time, earlier or later', async () => {
  const { json, write } = openBlog({ 'a.md': article('date: 2027-04-01') });
  await json('import', 'drafts');
  for (const day of ['2027-02-01', '2027-05-01', '2027-01-04']) {
    write('drafts/a.md', article(`date: ${day}`));
    expect((await json('import', 'drafts', '--update')).items).toMatchObject([
      { predictedAt: `${day}T00:00:00Z` },
    ]);
  }
});

test('a queued article that is edited the day after its date is updated', async () => {
  const { json, write, clock } = openBlog({ 'a.md': article('date: 2027-01-04') });
  await json('import', 'drafts');
  clock.set('2027-01-05T03:00:00Z');
  write('drafts/a.md', article('date: 2027-01-04', 'Better'));
  expect((await json('import', 'drafts')).problems).toMatchObject([{ code: 'id_taken' }]);
  expect(await json('import', 'drafts', '--update')).toMatchObject({
    updated: 1,
    items: [{ text: 'Better\n' }],
  });
});

test('an archive with a folder that ends in a space, and a date with two offsets, is read', async () => {
  const { json } = openBlog({
    '2025-12-09_sovereignty /index.md': 'One',
    'odd.md': article('date: 2023-01-29 18:30:22 2023 -0800'),
  });
  expect((await json('import', 'drafts', '--as-history')).items).toMatchObject([
    { id: '2025-12-09_sovereignty' },
    { id: 'odd', publishedAt: '2023-01-28T15:00:00Z' },
  ]);
});
