import { execFileSync } from 'node:child_process';
import { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { withProgress } from '../../src/faces/cli/render/progress.ts';
import { openCli, TOKYO } from '../support/cli.ts';

const CLEAN = `Text,Image URL,Tags,Posting Time
"Doors open, at last",,news,2027-01-05 09:00
"Two
lines",,,2027-01-25 21:30
Any day will do,,,
`;

async function importing(content, ...flags) {
  const { json, write } = openCli();
  write('posts.csv', content);
  return json('import', 'posts.csv', ...flags);
}

describe('import', () => {
  test("Buffer's file pins the rows that have a time, and names the column that it leaves out", async () => {
    const { items, warnings } = await importing(CLEAN);
    expect(items).toMatchObject([
      { text: 'Doors open, at last', lane: 'pinned', at: '2027-01-05T00:00:00Z', topicKey: null },
      { text: 'Two\nlines', lane: 'pinned', at: '2027-01-25T12:30:00Z' },
      { text: 'Any day will do', lane: 'open' },
    ]);
    expect(Object.keys(items[0]).filter((key) => /tags|labels/.test(key))).toEqual([]);
    expect(warnings).toMatchObject([{ file: 'posts.csv', message: expect.stringContaining('"Tags"') }]);
  });

  test('however a file is saved or typed, it gives the same items', async () => {
    const semicolons = CLEAN.replace(/,(?! )/g, ';');
    const forms = {
      'bom.csv': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
      'semicolons.csv': semicolons,
      'sep.csv': `sep=;\n${semicolons}`,
      'unicode.txt': Buffer.from(`\ufeff${CLEAN.replace(/,(?! )/g, '\t')}`, 'utf16le'),
      'title.csv': `Content,,,\n\n${CLEAN},,,\n\n`,
      'headers.csv': CLEAN.replace(/.*/, ' TEXT , image_url,tags,"posting  time"'),
      'words.csv': CLEAN.replace('2027-01-05 09:00', '5 Jan 2027 9:00 AM'),
      'dmy.csv': CLEAN.replace(/2027-01-(\d\d)/g, '$1/01/2027'),
      'mdy.csv': CLEAN.replace(/2027-01-(\d\d)/g, '1/$1/27'),
      'apart.csv':
        'Time,Date,Message\n9am,2027-01-05,"Doors open, at last"\n21:30,2027-01-25 00:00:00,"Two\nlines"\n,,Any day will do',
      'array.json': JSON.stringify([
        { text: 'Doors open, at last', at: '05/01/2027 09:00' },
        { text: 'Two\nlines', at: '25/01/2027 21:30' },
        { text: 'Any day will do' },
      ]),
    };
    const { json } = openCli({ 'slotline.yaml': TOKYO, 'clean.csv': CLEAN, ...forms });
    await json('import', 'clean.csv');
    for (const name of Object.keys(forms))
      expect(await json('import', name), name).toMatchObject({ added: 0, skipped: 3 });
  });

  test('a date with two readings needs the flag, and a past one is refused', async () => {
    const file = 'Plan\nText,Posting Time\n"A\r\nB",\nC,01/08/2027 09:00\n';
    expect((await importing(file)).problems).toMatchObject([
      { row: 5, message: expect.stringMatching(/^"Posting Time".*01\/08\/2027.*--date-order/) },
    ]);
    expect((await importing(file, '--date-order', 'dmy')).items[1].at).toBe('2027-08-01T00:00:00Z');
    expect((await importing(file, '--date-order', 'mdy')).items[1].at).toBe('2027-01-08T00:00:00Z');

    const past = 'Text,Posting Time\nLate,2026-12-01 09:00';
    expect((await importing(past)).problems).toMatchObject([{ row: 2, check: 'pin' }]);
    expect((await importing(past, '--as-history')).items).toMatchObject([
      { publishedAt: '2026-12-01T00:00:00Z' },
    ]);
  });

  test.each([
    'text,posted_at\nOld,2026-12-01 09:00\nNew,',
    '{"text": "Old", "posted_at": "2026-12-01 09:00"}\n{"text": "New"}',
  ])('piped in, posted_at is history in %j', async (content) => {
    const { json, terminal } = openCli();
    terminal.stdin = Readable.from([content]);
    expect((await json('import', '-')).items).toMatchObject([
      { state: 'published', predictedAt: null },
      { state: 'queued' },
    ]);
  });

  test("rows are read from a real process's pipe", () => {
    const main = fileURLToPath(new URL('../../src/faces/cli/main.ts', import.meta.url));
    const options = { cwd: openCli().cwd, input: '{"text": "Piped"}', encoding: 'utf8' } as const;
    const answer = execFileSync(process.execPath, [main, 'import', '-', '--json'], options);
    expect(JSON.parse(answer).items).toMatchObject([{ text: 'Piped', state: 'queued' }]);
  });

  test('--format overrides the name, and "-" does not wait for a person to type', async () => {
    expect(await importing('{"text": "A"}', '--format', 'jsonl')).toMatchObject({ added: 1 });
    const { slotline, terminal } = openCli();
    terminal.stdin = { isTTY: true };
    expect(await slotline('import', '-')).toMatchObject({ code: 2 });
  });

  test.each([
    [[], 'Name a file'],
    [['--history', 'posts.csv'], 'use --as-history'],
    [['--history', '--update'], 'takes only --channel'],
    [['--history', '--dry-run', '--channel', 'posts'], 'no account to read'],
  ])('%j is wrong usage', async (args, words) => {
    expect(await openCli().slotline('import', ...args)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(words),
    });
  });

  test('what `queue --csv` writes is read back as it was', async () => {
    const { json, slotline } = openCli();
    await json('add', '=1+1 is "two"', '--at', '2027-01-05 09:00');
    await json('add', '@you, hello', '--reserve');
    await json('add', 'Withdrawn', '--id', 'no');
    await json('cancel', 'no');
    const essence = ({ items }) => items.map(({ id, text, lane, at }) => ({ id, text, lane, at }));

    const copy = await importing((await slotline('queue', '--csv')).stdout);
    expect(essence(copy)).toEqual(essence(await json('queue', '--state', 'queued')));
  });
});

test('add pairs each --image with its --alt', async () => {
  const create = { width: 4, height: 2, channels: 3, background: 'red' };
  const png = await sharp({ create }).png().toBuffer();
  const settings = TOKYO.replace(
    /type: folder.*\}/,
    'type: bluesky, handle: me.test, service: "http://127.0.0.1:9" }',
  );
  const { json, slotline } = openCli({ 'slotline.yaml': settings, 'a.png': png, 'b.png': png });
  const flags = ['--image', 'a.png', '--alt', 'Red', '--image', 'b.png'];

  expect(await slotline('add', 'Look', ...flags)).toMatchObject({ code: 2 });
  expect((await json('add', 'Look', ...flags, '--alt', '')).items[0].images).toMatchObject([
    { path: 'a.png', alt: 'Red' },
    { path: 'b.png', alt: '' },
  ]);
});

test.each([
  [true, '\r\u001b[KChecking: 50%\r\u001b[K'],
  [false, ''],
])('long work shows progress on a terminal only (%s)', async (isTTY, expected) => {
  let written = '';
  await withProgress({ isTTY, write: (text) => (written += text) }, async (progress) => {
    for (const done of [5000, 5001]) progress?.('Checking', done, 10_000);
  });
  expect(written).toBe(expected);
});
