import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openCli, TOKYO } from '../support/cli.ts';

const ESCAPES = '\u001b]0;owned\u0007\u001b[2J\u009b31m\u202e\u007f\rover';
const obeyed = (output) => output.replaceAll('\r\n', '\n').match(/[^\P{Cc}\n\t]|\u202e/gu) ?? [];

test('no command hands a terminal the control characters in a text, a name or a setting', async () => {
  const odd = (word) => `${word} ${ESCAPES}`;
  const rows = [
    {
      id: 'a',
      text: odd('Harbour'),
      title: odd('Title'),
      tags: [odd('tag')],
      topic: odd('topic'),
      [odd('field')]: 1,
    },
    { id: 'b', text: odd('Market day'), allowRepeat: odd('why') },
  ];
  const { slotline, json, clock, terminal } = openCli({
    'slotline.yaml': TOKYO.replace(
      'path: out',
      `path: ${JSON.stringify(odd('out')).replace(/[\u007f\u009b]/g, '')}`,
    ),
    [odd('stock')]: rows.map((row) => JSON.stringify(row)).join('\n'),
  });
  terminal.isTTY = true;
  const before = [
    ['import', odd('stock')],
    ['import', odd('missing')],
    ['add', odd('Market day')],
    ['add', 'Named oddly', '--id', odd('id')],
    ['edit', 'b', odd('Market night')],
    ['hold', 'b'],
    ['preview', 'a'],
    ['compare', odd('one'), odd('two')],
    ['forecast'],
    ['channels'],
    ['doctor'],
    ['token', 'create', odd('name')],
    ['export', odd('backup')],
    ['restore', odd('backup'), '--dry-run'],
    ['trail', odd('nothing')],
    [odd('command')],
  ];
  const after = [
    ['run', '--once'],
    ['post-now', odd('Extra'), '--session', odd('session')],
    ['queue'],
    ['slots'],
    ['trail', 'a'],
    ['trail', 'posts-20270104T000000Z'],
    ['report'],
  ];
  const leaks = [];
  async function check(...args) {
    const { stdout, stderr } = await slotline(...args);
    if (obeyed(stdout + stderr).length > 0) leaks.push([args, stdout + stderr]);
  }

  for (const args of before) for (const flags of [[], ['--json']]) await check(...args, ...flags);
  clock.set('2027-01-04T00:00:00Z');
  for (const args of after) for (const flags of [[], ['--json']]) await check(...args, ...flags);
  for (const command of ['queue', 'slots']) await check(command, '--csv');

  expect(leaks).toEqual([]);
  expect((await json('queue')).items).toContainEqual(
    expect.objectContaining({ state: 'published', text: odd('Harbour') }),
  );
  terminal.isTTY = false;
  expect((await slotline('queue', '--csv')).stdout).toContain(odd('Harbour'));
});

test.each([
  ['---\nlayout: admin\n---\nHello', '---\n---\n'],
  ['+++\nurl = "/"\n+++\nHello', '---\n---\n'],
  ['{"url": "/"}\nHello', '---\n---\n'],
  ['Hello\n---\nagain', ''],
])(
  'an untitled text that starts %j cannot become the front matter of its file',
  async (text, frontMatter) => {
    const { cwd, slotline } = openCli();

    await slotline('post-now', '--row', JSON.stringify({ id: 'a', text }), '--session', 's');

    expect(readFileSync(join(cwd, 'out', 'a.md'), 'utf8')).toBe(`${frontMatter}${text}\n`);
  },
);
