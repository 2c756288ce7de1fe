import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { Session } from '../../src/faces/cli/session.ts';
import { doctor } from '../../src/faces/cli/set-up/doctor.ts';
import { parseSettings, readSettings } from '../../src/settings/file.ts';
import { saveDeployedSettings } from '../../src/store/rows/heartbeat.ts';
import { openAwsCli } from '../support/aws-admin.ts';
import { openCli, TOKYO } from '../support/cli.ts';
import { HUSH, openNotifiers } from '../support/notifiers.ts';

async function open(more = '') {
  const { notify, env, webhook } = await openNotifiers('webhook');
  return { ...openCli({ 'slotline.yaml': TOKYO + more + stringify({ notify }) }, env), env, webhook };
}

test('`cancel` leaves the breach that it causes to the engine, and `run --once` sends it before it exits', async () => {
  const { slotline, clock, webhook } = await open('    maxSubstitutes: 0\n');
  await slotline('add', 'Hello', '--id', 'p1');
  clock.set('2027-01-03T23:58:00Z');
  await slotline('run', '--once');
  const kinds = () => webhook.bodies().map(({ kind }) => kind);

  expect((await slotline('cancel', 'p1')).stderr).toMatch(/^breach: /);
  expect(kinds()).toEqual(['low_stock']);
  await slotline('run', '--once');
  expect(kinds().sort()).toEqual(['breach', 'low_stock']);
});

test('a failing notifier fails no run, `doctor` shows it, and a `login` that works ends its wait', async () => {
  const { slotline, json, webhook } = await open();
  webhook.faults.push(() => [404, { error: HUSH }]);
  const run = await slotline('run', '--once');
  expect(run).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('It answered 404. Check its address.'),
  });
  const report = await json('doctor');
  expect(report.checks.at(-1)).toMatchObject({ check: 'notify.webhook', status: 'warn' });

  await slotline('login', 'notify.webhook', '--dry-run');
  const login = await slotline('login', 'notify.webhook');
  expect(login.stdout).toContain('A test message was sent');
  await slotline('run', '--once');
  expect(webhook.bodies().map(({ kind }) => kind)).toEqual(['low_stock', 'test', 'low_stock']);
  expect(JSON.stringify([run, report, login])).not.toContain(HUSH);
});

test('the doctor sends a test message only when asked, and names a missing variable', async () => {
  const { slotline, cwd, clock, env, webhook } = await open();
  await slotline('pause');
  await slotline('run', '--once');
  await slotline('doctor');
  const output = { write() {} };
  const session = new Session({ cwd, env, clock, stdout: output, stderr: output }, {});
  await doctor(session, { notify: true, dryRun: true });
  await doctor(session, { notify: true });
  expect(webhook.bodies()).toMatchObject([{ kind: 'test' }]);

  delete env.WEBHOOK;
  expect(await slotline('doctor')).toMatchObject({
    code: 3,
    stdout: expect.stringContaining('Set WEBHOOK to'),
  });
});

test("on AWS, `login` stores a notifier's secret where the doctor then finds it", async () => {
  const { notify, env, telegram } = await openNotifiers('telegram');
  const { slotline, json, terminal, parameters, changeSettings, cwd } = await openAwsCli();
  changeSettings({}, { notify });
  // All that a deployment would change for a command, without the seconds that a synthesis takes.
  const { runtime } = await new Session(terminal, { aws: true }).connect();
  await saveDeployedSettings(runtime.store, readSettings(cwd).source);
  const check = async () => (await json('doctor', '--aws')).checks.at(-1);
  expect(await check()).toMatchObject({
    status: 'fail',
    fix: expect.stringContaining('login notify.telegram'),
  });

  terminal.stdin = Readable.from([env.TELEGRAM]);
  const { code, stdout } = await slotline('login', 'notify.telegram', '--aws');
  expect([code, stdout.includes(HUSH), telegram.requests.length]).toEqual([0, false, 1]);
  expect([...parameters.values()]).toContainEqual({ Type: 'SecureString', Value: env.TELEGRAM });
  expect(await check()).toMatchObject({ check: 'notify.telegram', status: 'ok' });
});

const problemsIn = (text) => {
  try {
    parseSettings(text);
  } catch ({ problems }) {
    return problems.map(({ row, message }) => `${row}: ${message}`).join('\n');
  }
};

test.each([
  [`[{ type: slack, url: "https://127.0.0.1/${HUSH}" }]`, /Did you mean "urlEnv"|Use one of/],
  [`[{ type: slack, urlEnv: "https://127.0.0.1/${HUSH}" }]`, /not the address itself/],
  [`["https://127.0.0.1/${HUSH}"]`, /whose "type" is slack/],
  [`[{ type: telegram, chat: 1, tokenEnv: "12:${HUSH}" }]`, /not the token itself/],
  ['[{ type: telegram }]', /number of a chat/],
  ['[{ type: ntfy, kinds: [breaches] }]', /one of: breach,/],
  ['[{ type: ntfy }, { type: ntfy }]', /"name" of its own/],
])('notify: %s is refused, and no secret is repeated', (list, advice) => {
  const problems = problemsIn(`${TOKYO}notify: ${list}\n`);
  expect(problems).toMatch(advice);
  expect(problems).not.toContain(HUSH);
});

test.each([
  ['a no-break space after a key', TOKYO.replace('timezone: ', 'timezone:\u00a0'), /^3: .*no-break space/],
  ['no-break spaces as indentation', TOKYO.replaceAll('  ', '\u00a0\u00a0'), /^2: .*no-break space/],
  ['a code fence', `\`\`\`yaml\n${TOKYO}\`\`\`\n`, /^1: .*code fence/],
  ['a closing fence alone', `${TOKYO}\`\`\`\n`, /^6: .*code fence/],
  ['a mistake beside a harmless no-break space', `# note:\u00a0x\n${TOKYO}topic: {}\n`, /^7: .*"topics"/],
])('settings with %s name the cause', (_, text, expected) => {
  expect(problemsIn(text)).toMatch(expected);
});
