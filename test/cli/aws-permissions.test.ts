import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../src/faces/cli/commands/list.ts';
import { openAwsCli } from '../support/aws-admin.ts';

const codeIn = (cell) => [...cell.matchAll(/`(.+?)`/g)].map(([, code]) => code);

/** The rows of the documented table: whom each is for, and its actions in full. An empty first cell repeats the last. */
function documented() {
  const page = readFileSync(new URL('../../docs/aws.md', import.meta.url), 'utf8');
  const lines = /## Permissions.*?--- \|\n(.*?)\n\n/s.exec(page)[1].split('\n');
  let last = '';
  return lines.map((line) => {
    const [, who, actions] = line.split('|').map((cell) => cell.trim());
    last = who || last;
    const [service] = codeIn(actions)[0].split(':');
    return { who: last, actions: codeIn(actions).map((action) => `${service}:${action.split(':').at(-1)}`) };
  });
}

function isFor({ who }, args) {
  const { writes } = COMMANDS.find(({ name }) =>
    name.split(' ').every((word, index) => word === args[index]),
  );
  if (who.startsWith('Every command')) return writes || !who.endsWith('writes');
  return codeIn(who).some((usage) => usage.split(' ').every((word) => args.includes(word)));
}

/** Needed by the deployer, and by a canary whose slot hangs. */
const NOT_RECORDED = ['sts:AssumeRole', 'states:StopExecution'];

test('the documented permissions are those that the commands use', async () => {
  const { slotline, cloud, write, givePassword, schedules, changeSettings } = await openAwsCli();
  const needs = [];
  async function record(line, code = 0) {
    const args = line.split(' ');
    cloud.actions.clear();
    expect(await slotline(...args, '--aws'), line).toMatchObject({ code });
    needs.push(...[...cloud.actions].map((action) => ({ args, action })));
  }
  const recordEach = async (...lines) => {
    for (const line of lines) await record(line);
  };
  givePassword();
  write(
    'a.png',
    await sharp({ create: { width: 8, height: 8, channels: 3, background: 'teal' } })
      .png()
      .toBuffer(),
  );
  write(
    'stock.jsonl',
    JSON.stringify({ id: 'p2', text: 'From a file', images: [{ path: 'a.png', alt: 'Teal' }] }),
  );

  await recordEach(
    'login',
    'add Hello --id p1 --image a.png --alt Teal',
    'import stock.jsonl',
    'import --history',
  );
  await recordEach(
    'preview p1',
    'queue',
    'forecast',
    'slots',
    'trail p1',
    'report',
    'channels',
    'token create phone',
  );
  await recordEach(
    'edit p1 Goodbye',
    'move p2 --at 2027-01-04T12:00',
    'hold p2',
    'release p2',
    'cancel p2',
    'pause',
    'resume',
  );
  await recordEach(
    'post-now Shipped --session s --image a.png --alt Teal',
    'export all.jsonl',
    'restore all.jsonl',
    'resume',
  );
  await recordEach('run --once', 'doctor', 'doctor --canary');

  schedules.get('slotline/posts-20270104T090000Z').State = 'DISABLED';
  cloud.subscribers = {};
  await record('doctor --repair', 3);
  cloud.subscribers['me@example.com'] = 'arn:aws:sns:us-east-1:123456789012:alarms:1';
  const destination = { type: 'webhook', url: 'http://127.0.0.1:1/hush' };
  changeSettings({ destination }, { aws: { email: 'new@example.com' } });
  await recordEach('deploy --dry-run', 'deploy', 'destroy --yes --delete-data');
  Object.assign(cloud, { stackName: 'Slotline', status: 'ROLLBACK_COMPLETE' });
  await record('destroy');

  const rows = documented();
  const allows = (row, { args, action }) => isFor(row, args) && row.actions.includes(action);
  const denied = needs.filter((need) => !rows.some((row) => allows(row, need)));
  expect(denied.map(({ args, action }) => `${args.join(' ')}: ${action}`)).toEqual([]);
  const unused = rows.flatMap((row) =>
    row.actions.filter((action) => !needs.some((need) => need.action === action && allows(row, need))),
  );
  expect(unused.sort()).toEqual(NOT_RECORDED.sort());
});
