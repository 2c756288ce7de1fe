import { expect, test } from 'vitest';
import { openCli } from '../support/cli.ts';

test('the queue is searched and narrowed on the command line, as it is over HTTP', async () => {
  const { slotline, json } = openCli();
  await slotline('add', 'Un CAFÉ', '--id', 'a');
  await slotline('add', 'Tea at four', '--id', 'b');
  await slotline('approve', 'b');
  const ids = async (...flags) => (await json('queue', ...flags)).items.map(({ id }) => id);

  expect(await ids('--search', 'café')).toEqual(['a']);
  expect([await ids('--approved'), await ids('--no-approved'), await ids()]).toEqual([
    ['b'],
    ['a'],
    ['a', 'b'],
  ]);
  expect((await slotline('queue', '--search', 'cocoa')).stdout).toBe('No items match.\n');
});

test('an approval of the version that was read is refused after an edit', async () => {
  const { slotline, json } = openCli();
  const { items } = await json('add', 'Hello', '--id', 'a');
  const { item } = await json('edit', 'a', 'Goodbye');

  expect(await slotline('approve', 'a', '--if-version', items[0].version)).toMatchObject({ code: 1 });
  expect((await json('approve', 'a', '--if-version', item.version)).item.approved).toBe(true);
});

test('the channels are listed, without the fields that do not apply', async () => {
  const { stdout } = await openCli().slotline('channels');
  expect(stdout).toContain('- name: posts\n    timezone: Asia/Tokyo');
  expect(stdout).not.toContain('null');
});
