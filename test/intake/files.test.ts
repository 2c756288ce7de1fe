import { Readable } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { readFiles } from '../../src/intake/files.ts';

const piped = (chunks, options) =>
  readFiles(['-'], { cwd: '.', stdin: () => Readable.from(chunks), ...options });
const read = (content, options) => piped([Buffer.from(content)], options);
const dataOf = async (...args) => (await read(...args)).rows.map(({ data }) => data);
const saying = (words, row) => ({ message: expect.stringContaining(words), ...(row && { row }) });

describe('a table', () => {
  test('a yes or a no is a switch in a field that can be one, and a word in any other', async () => {
    expect(await dataOf('text,reserve,card,replies,topic\nyes,yes,no,no,no\n')).toEqual([
      { text: 'yes', reserve: true, card: false, replies: false, topic: 'no' },
    ]);
  });

  test("Publer's links, media and comments are used, and its title and labels are named", async () => {
    const { rows, warnings } = await read(
      [
        'Date - Intl. format or prompt,Text,Link(s) - Separated by comma for FB carousels,Media URL(s) - Separated by comma,"Title - For the video, pin, PDF ..",Label(s) - Separated by comma,Alt text(s) - Separated by ||,Comment(s) - Separated by ||',
        '2027/01/05 09:00,Look,,"https://a.test/w_1,h_2/a.png, https://a.test/b.png",Clip,promo,One || Two,More || Last',
        ',Read,https://a.test/x,,,,,',
      ].join('\n'),
    );
    expect(rows.map(({ data }) => data)).toEqual([
      {
        at: '2027/01/05 09:00',
        text: 'Look',
        images: [
          { url: 'https://a.test/w_1,h_2/a.png', alt: 'One' },
          { url: 'https://a.test/b.png', alt: 'Two' },
        ],
        thread: ['More', 'Last'],
      },
      { text: 'Read https://a.test/x' },
    ]);
    expect(warnings).toMatchObject([{ message: expect.stringMatching(/"Title - .*"Label\(s\)/) }]);
  });

  test("anyone else's comments are private notes", async () => {
    expect(await dataOf('Text,Comments,Link\nHi,ask legal,https://a.test/x')).toEqual([
      { text: 'Hi https://a.test/x' },
    ]);
  });

  test('a status keeps what has been sent, or is not ready, from going out', async () => {
    const { rows, unreadable, warnings } = await read(
      'Text,Date,Status\nA,2026-01-05,Posted\nB,,Draft\nC,,Ready\nD,,sent\nE,,Complete',
    );
    expect(rows.map(({ data }) => data)).toEqual([{ text: 'A', publishedAt: '2026-01-05' }, { text: 'C' }]);
    expect([unreadable, warnings]).toMatchObject([
      [saying('not when', 5), saying('"Complete" is not understood', 6)],
      [saying('on line 3')],
    ]);
  });

  test.each([
    ['Go live', '5 Jan 2027'],
    ['Time (UTC)', '09:00'],
    ['Uhrzeit', '09:00'],
    ['Day', 'Monday'],
    ['Planed for', 'soon'],
    ['Audio URL', 'https://a.test/a.mp3'],
  ])('the column "%s" is not passed over unless asked', async (name, cell) => {
    const file = `Text,${name}\nHi,${cell}`;
    expect((await read(file)).unreadable).toMatchObject([saying(`--ignore-column "${name}"`, 1)]);
    expect(await read(file, { ignoredColumns: [name] })).toMatchObject({ rows: [{}], unreadable: [] });
  });

  test.each([
    ['Text,Tags\nA,\n\n"B,\nC,\n', 'not closed', 4],
    ['Text,Tags\n"A,\n"B, too",\nC,\n', 'not closed', 2],
    ['Text,Tags\n"A\nB",\nHello, world,\n', 'has 3 cells', 4],
    ['Hello,2027-01-05 09:00\n', 'No header row'],
    ['Text,Tags\n', 'no rows'],
  ])('%j is refused', async (file, words, row) => {
    expect((await read(file)).unreadable).toMatchObject([saying(words, row)]);
  });

  test('a quote inside a line is text, and two that join rows are pointed out', async () => {
    expect(await dataOf('Text\nA 5" nail\n"Yes" she said')).toEqual([
      { text: 'A 5" nail' },
      { text: '"Yes" she said' },
    ]);
    expect((await read('Text,at\n"A,2027-01-05 09:00\nSix feet 2",\n')).warnings).toMatchObject([
      saying('other rows', 2),
    ]);
  });
});

describe('JSON', () => {
  test.each([
    ['[\n  {"text": "a]"},\n\n  {\n"text": "b\\"}"},\n]', [2, 4]],
    ['[{"text": "a"}, {"text": "b"}]\n', [1, 2]],
    ['\n{\n  "text": "a"\n}\n{\n  "text": "b"\n}', [2, 5]],
    ['```json\n{"text": "a"},\n{"text": "b"}\n```\n', [2, 3]],
  ])('%j has rows at %j', async (file, rows) => {
    expect(await read(file)).toMatchObject({ rows: rows.map((row) => ({ row })), unreadable: [] });
  });

  test.each([
    ['[\n{"text": "a"},\n{text: "b"}\n]', 'not JSON', 3],
    ['[\n{"text": "a"},\n{"text": "b', 'never ends', 3],
    ['[\n{"text": "a"},\n', 'cut short'],
    ['{"text": "a\n{"text": "b"}', 'not JSON', 1],
  ])('%j is refused', async (file, words, row) => {
    expect((await read(file)).unreadable).toMatchObject([saying(words, row)]);
  });
});

test('bytes that are not UTF-8 need their encoding named', async () => {
  const bytes = Buffer.from('Text\n\x93caf\xe9\x94', 'latin1');
  expect((await read(bytes)).unreadable).toMatchObject([saying('--encoding')]);
  expect((await read(Buffer.from('Text\nA', 'utf16le'))).unreadable).toMatchObject([saying('--encoding')]);
  expect(await dataOf(bytes, { encoding: 'windows-1252' })).toEqual([{ text: '“café”' }]);
  await expect(read(bytes, { encoding: 'klingon' })).rejects.toMatchObject({ kind: 'usage' });
});

test('input past the limits is refused, even if it never ends', async () => {
  const megabyte = Buffer.alloc(1_000_000, 'a');
  const endless = (function* () {
    while (true) yield megabyte;
  })();
  expect((await piped(endless)).unreadable).toMatchObject([saying('over 100 MB')]);
  expect((await read('{}\n'.repeat(100_001))).unreadable).toMatchObject([saying('over 100,000 rows')]);
});
