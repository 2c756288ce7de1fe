import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { MINUTE } from '../../src/domain/time.ts';
import { deployment } from '../support/aws/deployment.ts';
import { runNode } from '../support/aws/synth.ts';
import { openAwsCli, refusing, refusingInXml } from '../support/aws-admin.ts';
import { openCli } from '../support/cli.ts';

const NINE = 'posts-20270104T000000Z';
const link = (name) =>
  `https://us-east-1.console.aws.amazon.com/states/home?region=us-east-1#/v2/executions/details/arn:aws:states:us-east-1:123456789012:execution:Slotline:${name}`;

describe('--aws', () => {
  test('a post is queued in the stack, goes out from it, and its trail links to the execution', async () => {
    const { slotline, json, givePassword, clock, runUntil, account, cwd } = await openAwsCli();
    givePassword();
    await slotline('login', '--aws');
    const { items } = await json('add', '--aws', 'Hello', '--id', 'p1');
    expect(items).toMatchObject([{ predictedAt: '2027-01-04T00:00:00Z' }]);
    expect((await slotline('--aws', 'trail', NINE)).stdout).toContain(`once it starts: ${link(NINE)}`);

    clock.set('2027-01-03T23:58:00Z');
    await runUntil(clock.now() + 3 * MINUTE);

    expect((await account.posts()).map(({ value }) => value.text)).toEqual(['Hello']);
    expect(await json('trail', NINE, '--aws')).toMatchObject({
      slot: { state: 'published' },
      executionUrl: link(NINE),
    });
    expect((await json('trail', 'p1', '--aws')).executionUrl).toBe(link(NINE));
    expect(existsSync(join(cwd, '.slotline'))).toBe(false);
  });

  test('a stack of an earlier format can be read, but is not written to until it is deployed again', async () => {
    const { slotline, json, dynamo, keeper } = await openAwsCli();
    const TableName = deployment.QueueTable;
    const { Item } = await dynamo.call('GetItem', {
      TableName,
      Key: { pk: { S: 'keeper' }, sk: { S: 'settings' } },
    });
    await dynamo.call('PutItem', { TableName, Item: { ...Item, format: { N: '1' } } });

    expect(await slotline('add', '--aws', 'Hello')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Run `slotline deploy` first.'),
    });
    expect((await json('queue', '--aws')).items).toEqual([]);

    await keeper();
    expect((await json('add', '--aws', 'Hello')).added).toBe(1);
  });

  test('the link follows a slot that the keeper restarted', async () => {
    const { json, clock, keeper } = await openAwsCli();
    clock.set('2027-01-04T00:01:00Z');
    await keeper();
    expect((await json('trail', NINE, '--aws')).executionUrl).toBe(link(`${NINE}-r1`));
  });

  test('post-now starts an execution and waits for it', async () => {
    const { slotline, json, givePassword, executions } = await openAwsCli();
    givePassword();
    await slotline('login');
    const { slot } = await json('post-now', 'Shipped', '--session', 's', '--aws');
    expect(slot.state).toBe('published');
    expect(executions).toMatchObject([{ name: slot.id, status: 'SUCCEEDED' }]);
  });

  test('a breach that a command causes is still sent to the subscribers', async () => {
    const cli = await openAwsCli({ channel: { maxSubstitutes: 0 } });
    await cli.slotline('add', 'Hello', '--id', 'p1', '--aws');
    cli.clock.set('2027-01-03T23:58:00Z');
    await cli.runUntil(cli.clock.now());

    const { code, stderr } = await cli.slotline('cancel', 'p1', '--aws');
    expect([code, stderr]).toEqual([0, expect.stringMatching(/^breach: /)]);
    expect(stderr).not.toContain('error:');
    cli.clock.set(cli.clock.now() + 2 * MINUTE);
    await cli.keeper();
    expect(cli.cloud.notices).toMatchObject([{ kind: 'login_failed' }, { kind: 'breach', slotId: NINE }]);
  });

  test('the deployed settings apply, with a warning when the file differs, and with no file at all', async () => {
    const { slotline, json, changeSettings, cwd } = await openAwsCli();
    const first = async () => (await json('forecast', '--aws')).slots[0].id;
    expect((await slotline('forecast', '--aws')).stderr).toBe('');

    changeSettings({ slots: ['10:00'] });
    expect(await first()).toBe(NINE);
    expect((await slotline('forecast', '--aws')).stderr).toContain(
      'differs from the deployed settings, in channels.posts',
    );
    expect((await json('queue', '--aws')).warnings).toHaveLength(1);

    rmSync(join(cwd, 'slotline.yaml'));
    expect(await first()).toBe(NINE);
  });

  test('a file that does not load is no reason to guess the stack, nor to leave it running', async () => {
    const { slotline, write } = await openAwsCli({ aws: { stackName: 'Blog' } });
    write('slotline.yaml', 'channels: [');
    expect(await slotline('pause', '--aws')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--stack'),
    });
    expect(await slotline('pause', '--stack', 'Blog')).toMatchObject({ code: 0, stdout: 'Paused: posts.\n' });
  });

  test("the settings' region outranks the environment's", async () => {
    const { slotline, cloud } = await openAwsCli({ aws: { region: 'eu-west-2' } });
    await slotline('queue', '--aws');
    expect([...cloud.regions]).toEqual(['eu-west-2']);
  });

  test('AWS_DEFAULT_REGION alone is enough', async () => {
    const { slotline, cloud } = await openAwsCli();
    vi.stubEnv('AWS_REGION', undefined);
    vi.stubEnv('AWS_DEFAULT_REGION', 'eu-north-1');
    expect((await slotline('queue', '--aws')).code).toBe(0);
    expect([...cloud.regions]).toEqual(['eu-north-1']);
  });

  test('someone who may not read the logins can still preview', async () => {
    const { json, cloud } = await openAwsCli();
    cloud.refuse = (service) => (service === 'ssm' ? refusing('AccessDeniedException', 'No') : undefined);
    expect(await json('preview', '--aws', 'Hello')).toMatchObject({ ok: true, destination: 'bluesky' });
  });

  test('a profile gives the credentials and the region', async () => {
    const { slotline, cloud, write, cwd } = await openAwsCli();
    write(
      'config',
      '[profile blog]\nregion = ap-northeast-1\naws_access_key_id = a\naws_secret_access_key = b\n',
    );
    for (const name of ['AWS_REGION', 'AWS_ACCESS_KEY_ID', 'AWS_SECRET_ACCESS_KEY'])
      vi.stubEnv(name, undefined);
    vi.stubEnv('AWS_CONFIG_FILE', join(cwd, 'config'));
    vi.stubEnv('AWS_PROFILE', 'blog');
    expect((await slotline('queue', '--aws')).code).toBe(0);
    expect([...cloud.regions]).toEqual(['ap-northeast-1']);
  });

  test('a missing stack, permission, credential or region says what to do', async () => {
    const { slotline, cloud } = await openAwsCli();
    const fails = async (code, pattern, ...args) =>
      expect(await slotline('queue', '--aws', ...args)).toEqual({
        code,
        stdout: '',
        stderr: expect.stringMatching(pattern),
      });

    await fails(3, /no stack called Other in us-east-1\. Run `slotline deploy`/, '--stack', 'Other');
    cloud.refuse = (service) =>
      service === 'dynamodb' ? refusing('AccessDeniedException', 'No dynamodb:GetItem') : undefined;
    await fails(3, /dynamodb:GetItem\. Your AWS identity lacks a permission/);
    cloud.refuse = () => refusingInXml('ExpiredToken', 'The token has expired');
    await fails(3, /aws sso login/);
    vi.stubEnv('AWS_ACCESS_KEY_ID', undefined);
    await fails(3, /Could not find AWS credentials.*Set AWS_PROFILE/);
    vi.stubEnv('AWS_REGION', undefined);
    await fails(2, /No AWS region is set/);
  });

  test('run has nothing to keep running, but can have the keeper make a round', async () => {
    const { slotline, clock, schedules } = await openAwsCli();
    expect(await slotline('run', '--aws')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('by itself'),
    });
    const before = schedules.size;
    clock.set('2027-01-03T23:30:00Z');
    expect((await slotline('run', '--aws', '--once')).code).toBe(0);
    expect(schedules.size).toBe(before + 1);
  });

  test('without it, a command loads none of the AWS SDK or the CDK', async () => {
    const { cwd, write } = openCli();
    write(
      'watch.mjs',
      `import { registerHooks } from 'node:module';
      registerHooks({ resolve(name, context, next) {
        if (/^(@aws-sdk|aws-cdk)/.test(name)) throw new Error('Loaded ' + name);
        return next(name, context);
      } });`,
    );
    const main = join(import.meta.dirname, '../../src/faces/cli/main.ts');
    const result = await runNode(['--import', './watch.mjs', main, 'add', 'Hello'], { cwd });
    expect(result).toMatchObject({ code: 0, stderr: '' });
  });
});
