import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../src/domain/time.ts';
import { answering, openAwsCli, refusing } from '../support/aws-admin.ts';
import { openCli, TOKYO } from '../support/cli.ts';

/** The checks that did not pass, as `status check`. */
const troubles = ({ checks }) =>
  checks.filter(({ status }) => status !== 'ok').map(({ status, check }) => `${status} ${check}`);

async function loggedIn(options) {
  const cli = await openAwsCli(options);
  cli.givePassword();
  await cli.slotline('login');
  return cli;
}

describe('doctor on one machine', () => {
  test('fails until the engine runs, and again when it stops', async () => {
    const { slotline, json, clock } = openCli();
    const before = await slotline('doctor');
    expect([before.code, before.stderr]).toEqual([3, 'error: 2 checks failed.\n']);
    expect(before.stdout).toMatch(/^fail +keeper +It has never made a round\. Fix: Start `slotline run`/m);

    await slotline('run', '--once');
    expect(await slotline('doctor')).toEqual({
      code: 0,
      stderr: '',
      stdout: `ok    settings  They load, with 1 channel.
ok    keeper    Its last round was 0 s ago.
ok    slots     posts: the next 2 have their timers.
`,
    });

    await slotline('pause');
    clock.set(clock.now() + 2 * HOUR);
    expect(troubles(await json('doctor'))).toEqual(['warn settings', 'fail keeper', 'fail slots']);
  });

  test('logs in once however often it is run, and tries a wrong password once', async () => {
    const { slotline, json, givePassword, proxy, account, terminal } = await openAwsCli({
      deployed: false,
      aws: null,
    });
    await slotline('run', '--once');
    const thrice = async () =>
      [await json('doctor'), await json('doctor'), await json('doctor')].flatMap(troubles);

    givePassword('wrong');
    expect(troubles(await json('doctor', '--dry-run'))).toEqual(['warn login']);
    expect(proxy.requests).toEqual([]);
    expect(await thrice()).toEqual(['fail login', 'fail login', 'fail login']);
    expect(proxy.count('createSession')).toBe(1);

    givePassword();
    expect(await thrice()).toEqual([]);
    account.expireAccessTokens();
    terminal.env = {};
    expect(troubles(await json('doctor'))).toEqual(['warn login']);
    expect(proxy.count('createSession')).toBe(2);
  });

  test("the canary is for AWS, and its channel's name is reserved", async () => {
    const { slotline, write } = openCli();
    expect((await slotline('doctor', '--canary')).code).toBe(2);
    write('slotline.yaml', TOKYO.replace('posts', 'slotline-canary'));
    expect(await slotline('doctor')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('slotline.yaml:2: channels.slotline-canary'),
    });
  });
});

describe('doctor --aws', () => {
  test('passes a healthy stack, and names each thing that goes wrong with it', async () => {
    const { json, cloud, clock, changeSettings, schedules, account } = await loggedIn();
    expect(troubles(await json('doctor', '--aws'))).toEqual([]);

    changeSettings({ grace: '5m' });
    await account.deactivate();
    clock.set(clock.now() + 20 * MINUTE);
    schedules.delete('slotline/posts-20270104T090000Z');
    Object.assign(cloud, {
      status: 'UPDATE_ROLLBACK_FAILED',
      subscribers: { 'me@example.com': 'PendingConfirmation' },
      deadLetters: 2,
    });
    const report = await json('doctor', '--aws');
    expect(troubles(report)).toEqual([
      'warn settings',
      'fail login',
      'fail keeper',
      'fail slots',
      'fail stack',
      'fail alarms',
      'warn dead-letters',
    ]);
    expect([report.ok, report.problems.length]).toEqual([false, 5]);
  });

  test('--repair restores a schedule that was deleted or disabled', async () => {
    const { json, schedules } = await loggedIn();
    const before = structuredClone(schedules);
    schedules.delete('slotline/posts-20270104T000000Z');
    schedules.get('slotline/posts-20270104T090000Z').State = 'DISABLED';
    expect((await json('doctor', '--aws')).problems[0].message).toContain('2 of the next 2 have no timer');
    expect(troubles(await json('doctor', '--aws', '--repair'))).toEqual([]);
    expect(schedules).toEqual(before);
  });

  test("a short lead's schedules are set ahead of it, and are not taken for wrong ones", async () => {
    const { json } = await loggedIn({ channel: { lead: '30s' } });
    expect(troubles(await json('doctor', '--aws'))).toEqual([]);
  });

  test('a check that is not permitted fails alone', async () => {
    const { json, cloud } = await loggedIn();
    cloud.refuse = (service) =>
      service === 'scheduler' ? refusing('AccessDeniedException', 'No GetSchedule') : undefined;
    expect(troubles(await json('doctor', '--aws'))).toEqual(['fail slots']);
  });
});

describe('doctor --aws --canary', () => {
  /** Whatever its verdict, a canary leaves the account as it found it. */
  async function fly({ json, schedules, parameters, executions, account, clock }) {
    const period = ['--since', '2027-01-01', '--until', '2027-01-05'];
    const seen = async () => ({
      schedules: [...schedules.keys()],
      parameters: [...parameters.keys()],
      slots: await json('slots', '--aws', ...period),
      queue: await json('queue', '--aws'),
      forecast: (await json('forecast', '--aws', '--days', '1')).slots,
      report: (await json('report', '--aws')).channels.map(({ name, breaches }) => [name, breaches]),
    });
    const [before, start] = [await seen(), clock.now()];
    const report = await json('doctor', '--aws', '--canary');
    clock.set(start);
    expect(await seen()).toEqual(before);
    expect(executions.filter(({ status }) => status === 'RUNNING')).toEqual([]);
    expect(await account.posts()).toEqual([]);
    return report;
  }

  test('breaches a slot of its own, and confirms each assumption', async () => {
    const cli = await loggedIn();
    const report = await fly(cli);
    expect(troubles(report)).toEqual([]);
    expect(report.checks.map(({ check }) => check).filter((check) => check.startsWith('canary'))).toEqual(
      ['duplicate', 'name', 'run', 'secret', 'message', 'alarm', 'empty-write'].map(
        (name) => `canary-${name}`,
      ),
    );
    const [{ name }] = cli.executions;
    expect(cli.cloud.notices).toMatchObject([{ kind: 'breach', slotId: name }]);
    expect(cli.proxy.count('applyWrites')).toBe(1);
    expect((await cli.json('trail', name, '--aws')).slot).toMatchObject({
      channel: 'slotline-canary',
      state: 'breached',
    });
  });

  const canaries = (schedules) => [...schedules.values()].filter(({ Name }) => Name.includes('canary'));

  const faults = {
    'Scheduler never fires': [['fail canary-name'], ({ cloud }) => Object.assign(cloud, { fire() {} })],
    'the target ignores Name': [
      ['fail canary-name'],
      ({ cloud, schedules, deliver }) => {
        cloud.fire = () => {
          for (const { Target, ...schedule } of canaries(schedules)) {
            const Input = JSON.stringify({ ...JSON.parse(Target.Input), Name: 'any' });
            deliver({ ...schedule, Target: { ...Target, Input } });
          }
        };
      },
    ],
    'the execution hangs': [
      ['fail canary-run'],
      ({ cloud, executions }) => {
        const { fire } = cloud;
        cloud.fire = () => {
          fire();
          for (const execution of executions) execution.cursor = { wakeAt: Number.POSITIVE_INFINITY };
        };
      },
    ],
    'a duplicate name is taken, and the alarm cannot reach its topic': [
      ['fail canary-duplicate', 'fail canary-alarm'],
      ({ cloud, schedules }) => {
        cloud.alarm.action = 'Failed to execute action';
        cloud.refuse = (service, { method }) =>
          service === 'scheduler' && method === 'POST' && canaries(schedules).length > 0
            ? answering({})
            : undefined;
      },
    ],
    'the functions may not decrypt, and the alarm stays silent': [
      ['fail canary-secret', 'fail canary-alarm'],
      ({ cloud }) => {
        cloud.refuseFunctions = () => refusing('AccessDeniedException', 'No kms:Decrypt');
        cloud.alarm.action = undefined;
      },
    ],
    'an empty write leaves the head alone, and the alarm is already ringing': [
      ['warn canary-alarm', 'fail canary-empty-write'],
      ({ cloud, proxy }) => {
        cloud.alarm.state = 'ALARM';
        proxy.answer('applyWrites', { status: 200, body: {} });
      },
    ],
  };
  test.each(Object.entries(faults))('tells when %s', async (_, [expected, cause]) => {
    const cli = await loggedIn();
    cause(cli);
    expect(troubles(await fly(cli))).toEqual(expected);
  });
});
