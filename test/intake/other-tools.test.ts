import { expect, test } from 'vitest';
import { rowsOfFile } from '../../src/intake/file-rows.ts';
import { storeImage } from '../../src/operations/items/images.ts';
import { picture } from '../support/posting.ts';
import { openWorld, problemsOf } from '../support/world.ts';

const read = (lines, options = {}) =>
  rowsOfFile('posts.csv', Buffer.from([lines].flat().join('\n')), options);
const dataOf = async (...args) => (await read(...args)).rows.map(({ data }) => data);
const saying = (words, row?) => ({ message: expect.stringContaining(words), ...(row && { row }) });

test("Hootsuite's file has no header: a time, a message and a link", async () => {
  const { rows, problems } = await read([
    '25/01/2027 09:00,"Doors open, at last",https://a.test/doors',
    '02/02/2027 09:00,Post',
    '03/02/2027 09:00,Hello, world',
  ]);
  expect(rows).toMatchObject([
    {
      row: 1,
      dateOrder: 'dmy',
      data: { at: '25/01/2027 09:00', text: 'Doors open, at last https://a.test/doors' },
    },
    { row: 2, data: { text: 'Post' } },
  ]);
  expect(problems).toMatchObject([saying('The link "world" must begin with https://', 3)]);
});

test("SocialBee's links, images, GIFs and times are used", async () => {
  expect(
    await dataOf([
      'text,link,imageUrls,gifUrls,videoUrls,postAtSpecificTime',
      'Read,https://a.test/x,,,,2027-01-05 09:00:00',
      'Both https://a.test/x and https://a.test/yz,"https://a.test/x, https://a.test/y",,,,',
      ',,https://a.test/a.png,https://a.test/b.gif,,',
    ]),
  ).toEqual([
    { text: 'Read https://a.test/x', at: '2027-01-05 09:00:00' },
    { text: 'Both https://a.test/x and https://a.test/yz https://a.test/y' },
    { text: '', images: ['a.png', 'b.gif'].map((name) => ({ url: `https://a.test/${name}`, alt: '' })) },
  ]);
});

test("Metricool's drafts and other networks' rows are left out and counted, and its alt texts are kept", async () => {
  const { rows, problems, warnings } = await read([
    'Text,Date,Time,Draft,LinkedIn,Bluesky,Picture Url 1,Picture Url 10,Alt text picture 10,Twitter/X Poll Duration minutes,TikTok disable duet,First Comment Text,Brand name',
    'Ours,2027-01-05,09:00:00,FALSE,TRUE,TRUE,a.png,b.png,A boat,,FALSE,More,Harbour',
    'Theirs,2027-01-05,10:00:00,FALSE,TRUE,FALSE,,,,60,FALSE,,Harbour',
    'Unticked,2027-01-05,11:00:00,false,true,,,,,,FALSE,,Harbour',
    'Unfinished,2027-01-05,12:00:00,TRUE,FALSE,TRUE,,,,,FALSE,,Harbour',
    'Unsure,2027-01-05,13:00:00,maybe,FALSE,TRUE,,,,,FALSE,,Harbour',
  ]);
  const images = [
    { path: 'a.png', alt: '' },
    { path: 'b.png', alt: 'A boat' },
  ];
  expect(rows.map(({ data }) => data)).toEqual([
    { text: 'Ours', at: '2027-01-05 09:00:00', images, thread: ['More'] },
  ]);
  expect(problems).toMatchObject([saying('In "Draft", "maybe" is not understood', 6)]);
  expect(warnings).toMatchObject([
    saying('left out: "LinkedIn", "Twitter/X Poll Duration minutes", "Brand name".'),
    saying('2 rows that "Bluesky" marks as not to be sent here were left out, on lines 3, 4.'),
    saying('1 row that "Draft"'),
  ]);
});

test.each([
  ['platforms', ['"X, Bluesky"', 'linkedin', '', 'all'], 'ACD'],
  ['Approved', ['yes', 'no', '', 'WAHR'], 'AD'],
  ['Do not post', ['x', '', 'FAUX', '1'], 'BC'],
])('the column "%s" picks the rows', async (name, cells, picked) => {
  const rows = await dataOf([`Text,${name}`, ...cells.map((cell, index) => `${'ABCD'[index]},${cell}`)]);
  expect(rows.map(({ text }) => text).join('')).toBe(picked);
});

test("the rows that are picked are those for the channels' own networks", async () => {
  const on = (...names) => ({
    channels: names.map((name) => ({ name: 'posts', rules: { name, publishes: 'posts' } })),
  });
  const picked = async (file, options) => (await dataOf(file, options)).map(({ text }) => text).join('');
  const listed = ['Text,Platforms', 'A,bsky', 'B,"x, notice board"', 'C,linkedin'];
  const ticked = ['Text,Post to Bsky,Noticeboard', 'A,yes,no', 'B,no,yes', 'C,no,no'];
  for (const file of [listed, ticked]) {
    expect(await picked(file, on('Bluesky'))).toBe('A');
    expect(await picked(file, on('Noticeboard'))).toBe('B');
    expect(await picked(file, on('Bluesky', 'Noticeboard'))).toBe('AB');
  }
  expect((await read('Text,Bluesky\nA,TRUE', on('Noticeboard'))).problems).toMatchObject([
    saying('Add one called "Noticeboard"'),
  ]);
});

test('a file whose every row is left out says why', async () => {
  await expect(read('Text,Network\nA,linkedin')).rejects.toThrow('1 row that "Network" marks');
});

test('hashtags join the text, once', async () => {
  expect(await dataOf('Text,Hashtags\nFresh #Tea!,"tea, #cake scones"')).toEqual([
    { text: 'Fresh #Tea! #cake #scones' },
  ]);
});

test.each([
  ['Blog link', 'https://a.test/x', ''],
  ['CTA', 'Book now', ''],
  ['Bluesky text', 'Shorter', ''],
  ['Post to LinkedIn', 'yes', 'no'],
  ['Tweet 2', 'And then', ''],
  ['Approval', 'pending', ''],
  ['Sensitive', 'yes', ''],
  ['Embargo', 'until noon', ''],
  ['LinkedIn', 'TRUE', 'FALSE'],
  ['Account', '@shop', '@owner'],
])(
  'the column "%s" changes a row or whether it goes, so it is not dropped unless asked',
  async (name, ...cells) => {
    const file = [`Text,${name}`, `A,${cells[0]}`, `B,${cells[1]}`];
    expect((await read(file)).problems).toMatchObject([saying(`--ignore-column "${name}"`, 1)]);
    expect(await read(file, { ignoredColumns: [name] })).toMatchObject({
      rows: [{}, {}],
      problems: [],
      warnings: [],
    });
  },
);

test('a table of images needs no text, unless another column may be that', async () => {
  expect(await dataOf('Image,Alt text\na.png,A boat')).toEqual([
    { text: '', images: [{ path: 'a.png', alt: 'A boat' }] },
  ]);
  expect((await read('Image,Texto\na.png,Hola')).problems).toMatchObject([
    saying('no column is called "Text"'),
  ]);
});

test('a JSON row of images needs no text, and its link or its network is not dropped', async () => {
  const destination = { type: 'bluesky', handle: 'me.test', service: 'http://127.0.0.1:1' };
  const world = await openWorld('sqlite', { destination });
  const images = [{ hash: (await storeImage(world.runtime, await picture(2, 2).png().toBuffer())).hash }];

  expect(await world.import([{ images, thread: [{ images }], platform: 'Bluesky' }])).toMatchObject({
    added: 1,
  });
  expect(
    await problemsOf(
      world.import([
        { text: 'A', link: 'https://a.test' },
        { text: 'B', platforms: ['x'] },
      ]),
    ),
  ).toMatchObject([
    { row: 1, field: 'link' },
    { row: 2, field: 'platforms' },
  ]);
});

test('a row of nothing but delimiters is refused once it passes 1 MB, and a few thousand are padding', async () => {
  await expect(read(['Text', ','.repeat(20_000_000)])).rejects.toMatchObject({
    problems: [saying('over 1 MB', 2)],
  });
  await expect(read(['Text', `A${','.repeat(2000)}B`])).rejects.toMatchObject({
    problems: [saying('1,000 cells', 2)],
  });
  expect(await dataOf(['Text', 'A'].map((cell) => cell + ','.repeat(16_383)))).toEqual([{ text: 'A' }]);
});
