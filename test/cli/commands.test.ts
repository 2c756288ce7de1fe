import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openCli, TOKYO } from '../support/cli.ts';

describe('the command line', () => {
  test('goes from init to a published file with no account', async () => {
    const { slotline, json, clock, cwd } = openCli({});
    expect(await slotline('init')).toMatchObject({ code: 0 });
    expect(await slotline('init')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('exists already'),
    });
    const { items } = await json('add', 'Hello', '--id', 'hello');

    clock.set(Date.parse(items[0].predictedAt) - 1);
    expect((await json('run', '--once')).slots).toMatchObject([{ state: 'in_flight' }]);
    clock.set(items[0].predictedAt);
    expect((await json('run', '--once')).slots).toMatchObject([{ state: 'published', itemId: 'hello' }]);
    expect(readdirSync(join(cwd, 'published'))).toEqual(['hello.md']);
  });

  test("prints tables in the channel's zone, and users' text as text", async () => {
    const { slotline, clock } = openCli();
    await slotline('add', '東京から\n\u001b[2Jhello', '--id', 'a');
    await slotline('add', 'Later', '--id', 'b', '--planned-for', '2027-01-05');

    expect((await slotline('queue')).stdout).toMatchInlineSnapshot(`
      "posts (Asia/Tokyo)
      ID  STATE   LANE     LABEL                 GOES OUT              TEXT
      a   queued  open                           Mon 2027-01-04 09:00  東京から �[2Jhello
      b   queued  planned  Tue 2027-01-05 00:00  Tue 2027-01-05 09:00  Later
      "
    `);
    expect((await slotline('forecast', '--days', '1.2')).stdout).toMatchInlineSnapshot(`
      "posts (Asia/Tokyo)
      GOES OUT              STATE  ITEM  LABEL                 TEXT
      Mon 2027-01-04 09:00         a                           東京から �[2Jhello
      Mon 2027-01-04 18:00  gap
      Tue 2027-01-05 09:00         b     Tue 2027-01-05 00:00  Later

      1 day of eligible stock in all, and 0.4 days until the first gap. 1 gap, from Mon 2027-01-04 18:00.
      "
    `);
    for (const time of ['2027-01-04T00:00:00Z', '2027-01-04T08:59:00Z', '2027-01-04T09:00:00Z']) {
      clock.set(time);
      await slotline('run', '--once');
    }
    expect((await slotline('trail', 'posts-20270104T090000Z')).stdout).toMatchInlineSnapshot(`
      "posts-20270104T090000Z in posts (Asia/Tokyo) is breached (no_candidate).
      #  TIME                     STATE              WHAT HAPPENED
      1  Mon 2027-01-04 08:00:00  scheduled          Scheduled from the cadence.
      2  Mon 2027-01-04 17:59:00  substitute_search  There is no first choice.
      3  Mon 2027-01-04 17:59:00                     No eligible item is in stock, and none is ever taken from a later slot. Looking once more at the slot's time.
      4  Mon 2027-01-04 18:00:00  breached           No eligible item is in stock, and none is ever taken from a later slot.
      "
    `);
    expect((await slotline('slots', '--until', '2027-01-04')).stdout).toMatchInlineSnapshot(`
      "posts (Asia/Tokyo)
      SLOT                    TIME                  STATE      CYCLES  ITEM  REASON
      posts-20270104T000000Z  Mon 2027-01-04 09:00  published          a
      posts-20270104T090000Z  Mon 2027-01-04 18:00  breached   1             no_candidate
      "
    `);
    expect((await slotline('report')).stdout).toMatchInlineSnapshot(`
      "CHANNEL  SLOTS  FILLED  UNAIDED  MEDIAN LATE  MOST LATE  BREACHES
      posts    2      50%     50%      0 ms         0 ms       1 no_candidate
      From Sun 2026-12-06 to Mon 2027-01-04, by each channel's own clock.
      "
    `);
  });

  test('reads a file with a byte order mark, CRLF and blank lines like a clean one', async () => {
    const { json, write } = openCli({ 'slotline.yaml': `\ufeff${TOKYO.replaceAll('\n', '\r\n')}` });
    write('clean.jsonl', '{"text": "a"}\n{"text": "b"}\n');
    write('saved.jsonl', '\ufeff{"text": "a"}\r\n\r\n  {"text": "b"}');

    expect(await json('import', 'clean.jsonl')).toMatchObject({ added: 2 });
    expect(await json('import', 'saved.jsonl')).toMatchObject({ added: 0, skipped: 2 });
  });

  test('names the file and row of each bad line, and imports none', async () => {
    const { slotline, json, write } = openCli();
    write(
      'stock.jsonl',
      '{"text": "fine"}\n\n{"text": "cut\n{"id": "p4", "text": "x", "at": "2020-01-01 09:00"}\n',
    );
    write('latin.jsonl', Buffer.from('{"text": "café"}', 'latin1'));
    const { code, stdout, stderr } = await slotline('import', 'stock.jsonl', 'latin.jsonl', 'missing.jsonl');

    expect([code, stdout]).toEqual([1, '']);
    expect(stderr.trimEnd().split('\n')).toEqual([
      expect.stringContaining('latin.jsonl: The file is not UTF-8'),
      expect.stringContaining('missing.jsonl: There is no such file'),
      expect.stringContaining('stock.jsonl:3: The line is not JSON'),
      expect.stringContaining('stock.jsonl:4: p4: [pin] "at" is in the past'),
    ]);
    expect((await json('queue')).items).toEqual([]);
  });

  test.each([
    ['Asia/Tokyo', 'Asia/Tokio', ':3: channels.posts.timezone: expected an IANA time zone'],
    [
      '    slots',
      '    graec: 5m\n    slots',
      ':4: channels.posts: "graec" is not a setting. Did you mean "grace"?',
    ],
    ['    slots', '    lead: 2\n    slots', ':4: channels.posts.lead: expected a length of time'],
    ['"18:00"', '"6pm"', ':4: channels.posts.slots.1: expected a 24-hour time'],
    ['folder', 'dropbox', ':5: channels.posts.destination.type: expected a destination'],
    [
      'folder, path: out',
      'bluesky, handle: me.test, service: "http://pds.example"',
      'expected an https:// address',
    ],
    ['posts:', 'my posts:', ":2: channels.my posts: a channel's name"],
    ['    timezone', '\ttimezone', ':3: Tabs are not allowed'],
    [TOKYO, '', ':1: expected settings'],
  ])('refuses settings with %j changed to %j', async (good, bad, words) => {
    const { slotline, cwd } = openCli({ 'slotline.yaml': TOKYO.replace(good, bad) });

    expect(await slotline('add', 'Hello')).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
    expect(readdirSync(cwd)).toEqual(['slotline.yaml']);
  });

  test.each([
    [[]],
    [['publish']],
    [['add']],
    [['slots', '--state', 'late']],
    [['forecast', '--days', '0']],
    [['pause', 'news']],
  ])('answers the wrong usage %j with exit code 2 and one JSON document', async (args) => {
    const { code, stdout } = await openCli().slotline('--json', ...args);
    expect([code, JSON.parse(stdout)]).toMatchObject([
      2,
      { ok: false, problems: [{ message: expect.any(String) }] },
    ]);
  });

  test('can still stop a post while the settings have a mistake', async () => {
    const { slotline, write } = openCli();
    await slotline('add', 'Hello', '--id', 'a');
    write('slotline.yaml', `${TOKYO}typo: 1\n`);

    expect(await slotline('add', 'More')).toMatchObject({ code: 2 });
    for (const args of [['pause'], ['cancel', 'a']]) {
      expect(await slotline(...args)).toMatchObject({ code: 0, stderr: expect.stringContaining('"typo"') });
    }
  });

  test('says so when nothing is running the slots', async () => {
    const { slotline, clock } = openCli();
    await slotline('add', 'Hello');
    clock.set('2027-01-04T01:00:00Z');

    expect((await slotline('report')).stderr).toContain('Is the engine running?');
  });

  test('gives an example in the help of every command', async () => {
    const { slotline } = openCli({});
    const { stdout } = await slotline('--help');
    const names = [...stdout.matchAll(/^ {2}([a-z][a-z-]+)[| ]/gm)].map(([, name]) => name);
    expect(names).toEqual(expect.arrayContaining(['init', 'import', 'trail']));
    for (const name of names.filter((name) => !['help', 'slotline'].includes(name))) {
      expect((await slotline(name, '--help')).stdout).toContain(`Examples:\n  slotline ${name}`);
    }
  });
});
