import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { OWN_STACK, outputsSchema } from '../../src/hosts/aws/deployment.ts';
import { answering, BOOTSTRAP, openAwsCli, refusing, refusingInXml } from '../support/aws-admin.ts';
import { openCli } from '../support/cli.ts';

const openAccount = (options) => openAwsCli({ deployed: false, ...options });

describe('deploy', () => {
  test('takes the settings to a stack whose slots are scheduled, and follows a change of them', async () => {
    const { slotline, cloud, schedules, changeSettings, givePassword } = await openAccount();
    const times = () => new Set([...schedules.keys()].map((name) => name.slice(-7)));
    cloud.subscribers['me@example.com'] = 'PendingConfirmation';

    const { code, stdout } = await slotline('deploy');
    expect(code).toBe(0);
    expect(stdout).toMatch(/Deployed Slotline in us-east-1.*me@example.com.*login posts.*--aws --canary/s);
    const [{ args, env }] = cloud.cdk.calls;
    expect([args[0], env.AWS_REGION]).toEqual(['deploy', 'us-east-1']);
    expect(existsSync(args[args.indexOf('--app') + 1])).toBe(false);
    expect(Object.keys(cloud.template.Outputs)).toEqual(
      expect.arrayContaining(Object.keys(outputsSchema.shape)),
    );
    expect(times()).toEqual(new Set(['000000Z', '090000Z']));

    givePassword();
    await slotline('login');
    cloud.subscribers['me@example.com'] = 'arn:aws:sns:us-east-1:123456789012:alarms:1';
    changeSettings({ slots: ['10:00'] });
    const again = await slotline('deploy', '--json');
    expect(again.stderr).toBe(
      'Deploying Slotline in us-east-1, in account 123456789012, as arn:aws:iam::123456789012:user/test.\ncdk deploy is running\n',
    );
    expect(JSON.parse(again.stdout).next.join()).not.toMatch(/login|email/);
    expect(times()).toEqual(new Set(['010000Z']));
  });

  test('afterwards a plain login reaches AWS, and other commands say that they do not', async () => {
    const { slotline, json, givePassword } = await openAccount({ aws: null });
    expect((await slotline('deploy')).stderr).toContain('aws.email is not set');
    givePassword();
    expect((await json('login')).storedIn).toBe('ssm');
    expect((await slotline('add', 'Hello')).stderr).toContain('For the stack Slotline, add --aws.');
  });

  test('a folder destination is refused before AWS is asked anything', async () => {
    const { slotline, cloud, changeSettings } = await openAccount();
    changeSettings({ destination: { type: 'folder', path: 'out' } });
    expect(await slotline('deploy')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('a folder cannot be used'),
    });
    expect([cloud.regions.size, cloud.cdk.calls]).toEqual([0, []]);
  });

  test.each([
    ['another app', { description: 'My site', outputs: {} }],
    ['another app with a like description', { description: 'Slotline: my notes on it', outputs: {} }],
    ['an app that holds the construct', { description: '' }],
  ])('a stack of the same name that %s made is left alone', async (_, stack) => {
    const { slotline, cloud } = await openAwsCli();
    Object.assign(cloud, { tags: {}, ...stack });
    for (const command of [['deploy'], ['destroy', '--yes']]) {
      expect(await slotline(...command)).toMatchObject({
        code: 2,
        stderr: expect.stringContaining('something else'),
      });
    }
    expect([cloud.stackName, cloud.cdk.calls]).toEqual(['Slotline', []]);
  });

  test.each([
    ['the stack', { description: OWN_STACK.description }],
    ['only its template', { template: { Description: OWN_STACK.description, Resources: {} } }],
  ])('a stack from before the tag is known by its outputs, if %s has our description', async (_, stack) => {
    const { slotline, cloud } = await openAwsCli();
    Object.assign(cloud, { tags: {}, ...stack });
    expect((await slotline('destroy', '--dry-run')).code).toBe(0);
  });

  test('a first deployment that rolls back leaves nothing, and a later one keeps the data', async () => {
    const { slotline, cloud } = await openAccount();
    const left = () => [cloud.stackName, ...cloud.tables.keys(), ...cloud.buckets].filter(Boolean);
    const endAs = (status) => () =>
      Object.assign(cloud, { stackName: 'Slotline', tags: { slotline: 'stack' }, status });
    cloud.resources = [
      ...['slots', 'queue', 'gone-already'].map((name) => ({
        ResourceType: 'AWS::DynamoDB::Table',
        PhysicalResourceId: name,
      })),
      { ResourceType: 'AWS::DynamoDB::Table' },
      { ResourceType: 'AWS::S3::Bucket', PhysicalResourceId: 'images' },
    ];

    Object.assign(cloud.cdk, { code: 1, onFailure: endAs('UPDATE_ROLLBACK_COMPLETE') });
    expect((await slotline('deploy')).code).toBe(3);
    expect(left()).toEqual(['Slotline', 'slots', 'queue', 'images']);

    cloud.stackName = undefined;
    cloud.cdk.onFailure = endAs('ROLLBACK_COMPLETE');
    expect(await slotline('deploy')).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('`cdk deploy` failed'),
    });
    expect(left()).toEqual([]);

    // This time the command was interrupted before the rollback ended.
    cloud.tables.set('slots', true);
    endAs('ROLLBACK_COMPLETE')();
    cloud.cdk.code = 0;
    expect((await slotline('deploy')).code).toBe(0);
    expect(cloud.tables.size).toBe(0);
  });

  test.each([
    ['a profile and keys', { AWS_PROFILE: 'blog', AWS_SESSION_TOKEN: 'of-the-keys' }],
    ['a default profile', { AWS_DEFAULT_PROFILE: 'blog', AWS_ACCESS_KEY_ID: undefined }],
  ])('with %s, the identity that is checked and printed is the one that deploys', async (_, env) => {
    const { slotline, cloud, write, cwd, terminal } = await openAccount();
    const profile = (name) => `aws_access_key_id = ${name}\naws_secret_access_key = ${name}-secret\n`;
    write('config', `[default]\n${profile('work')}[profile blog]\n${profile('blogger')}`);
    for (const [name, value] of Object.entries({ ...env, AWS_CONFIG_FILE: join(cwd, 'config') }))
      vi.stubEnv(name, value);
    terminal.env = { ...process.env };
    cloud.account = '210987654321';
    cloud.cdk.code = 1;

    expect((await slotline('deploy')).stderr).toContain(
      'in account 210987654321, as arn:aws:iam::210987654321:user/blogger',
    );
    expect(cloud.cdk.calls[0].env).toMatchObject({
      AWS_ACCESS_KEY_ID: 'blogger',
      AWS_SECRET_ACCESS_KEY: 'blogger-secret',
      AWS_SESSION_TOKEN: undefined,
    });
  });

  test('a command says so when its account or its stack is not the one last deployed to', async () => {
    const { slotline, json, cloud, write } = await openAwsCli();
    const deployedTo = (note) =>
      write(
        '.slotline/deployed.json',
        JSON.stringify({ stackName: 'Slotline', region: 'us-east-1', ...note }),
      );
    for (const note of [{ account: '123456789012' }, {}]) {
      deployedTo(note);
      expect((await slotline('pause', '--aws')).stderr).toBe('');
    }
    for (const note of [{ stackName: 'Blog' }, { region: 'eu-west-2' }]) {
      deployedTo(note);
      expect((await json('resume', '--aws')).warnings).toMatchObject([{ code: 'other_stack' }]);
    }
    deployedTo({ account: '999999999999' });
    const warning =
      /^warning: .* Slotline in us-east-1, in account 123456789012\. .* last deployed to .* 999999999999/;
    expect((await slotline('pause', '--aws')).stderr).toMatch(warning);
    expect((await slotline('deploy')).stderr).toMatch(warning);
    expect((await slotline('resume', '--aws')).stderr).toBe('');
    expect(cloud.cdk.calls).toHaveLength(1);
  });

  test('an email subscription that has lapsed fails the doctor, and is made again', async () => {
    const { slotline, json, cloud, changeSettings } = await openAwsCli();
    const alarms = async (...flags) =>
      (await json('doctor', '--aws', ...flags)).checks.find(({ check }) => check === 'alarms');
    const [mine, theirs] = [1, 2].map((n) => `arn:aws:sns:us-east-1:123456789012:alarms:${n}`);

    cloud.subscribers = { 'me@example.com': mine, 'colleague@example.com': 'PendingConfirmation' };
    expect(await alarms()).toMatchObject({ status: 'ok', message: 'They go to me@example.com.' });
    cloud.subscribers = { 'me@example.com': 'Deleted', 'colleague@example.com': theirs };
    expect(await alarms('--repair', '--dry-run')).toMatchObject({
      status: 'fail',
      message: expect.stringContaining('lapsed'),
    });
    expect((await alarms('--repair')).message).toContain('has not confirmed');

    cloud.subscribers = { 'colleague@example.com': theirs };
    expect((await slotline('deploy')).stdout).toContain('Confirm the email');
    expect(cloud.subscribers['me@example.com']).toBe('PendingConfirmation');

    // CloudFormation knows nothing of that subscription, and would leave it when the address changes.
    cloud.subscribers['me@example.com'] = mine;
    changeSettings({}, { aws: { email: 'new@example.com' } });
    await slotline('deploy');
    expect(cloud.subscribers).toEqual({
      'colleague@example.com': theirs,
      'new@example.com': 'PendingConfirmation',
    });

    cloud.refuse = (service) => (service === 'sns' ? refusingInXml('AuthorizationError', 'No') : undefined);
    expect(await slotline('deploy')).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/subscription.*lacks a permission/),
    });
  });

  test('under a strict umask, Lambda can still read every file of every function', async () => {
    const { slotline, cwd } = await openAccount({ aws: { console: true } });
    const before = process.umask(0o077);
    onTestFinished(() => void process.umask(before));
    await slotline('deploy', '--dry-run', '--offline', '--out', 'out');
    const modes = readdirSync(join(cwd, 'out'), { recursive: true })
      .filter((path) => path.startsWith('asset.'))
      .map((path) => statSync(join(cwd, 'out', path)).mode.toString(8));
    expect(new Set(modes)).toEqual(new Set(['40755', '100644']));
  });

  test('a dry run with an account shows what would change and which slots would move, and changes nothing', async () => {
    const { slotline, json, cloud, changeSettings, schedules } = await openAccount();
    expect((await slotline('deploy', '--dry-run')).stdout).toContain(
      'This would create Slotline in us-east-1, in account 123456789012.',
    );
    await slotline('deploy');
    await slotline('add', '--aws', 'Hello', '--id', 'p1');
    expect((await json('deploy', '--dry-run')).changes).toEqual({ resources: [], settings: [], slots: [] });

    const before = structuredClone(schedules);
    changeSettings({ slots: ['10:00', '18:00'] });
    cloud.actions.clear();
    const { changes } = await json('deploy', '--dry-run');
    expect(changes.settings).toEqual(['channels.posts']);
    expect(changes.resources).toMatchObject(
      Array(4).fill({ type: 'AWS::Lambda::Function', change: 'changed' }),
    );
    expect(changes.slots).toHaveLength(14);
    expect(changes.slots.slice(0, 2)).toMatchObject([
      { at: '2027-01-04T00:00:00Z', change: 'removed', was: 'p1', itemId: null },
      { at: '2027-01-04T01:00:00Z', change: 'added', was: null, itemId: 'p1' },
    ]);
    expect((await slotline('deploy', '--dry-run')).stdout).toMatch(
      /09:00 +removed +p1\n.*10:00 +added +p1\n/,
    );
    expect([...cloud.actions].filter((action) => !/:(Get|Describe|Query)/.test(action))).toEqual([]);
    expect([schedules, cloud.cdk.calls.length]).toEqual([before, 1]);
  });

  test('a dry run needs no account, and keeps its template only if asked', async () => {
    const { json, cloud, cwd } = await openAccount();
    for (const name of ['AWS_REGION', 'AWS_ACCESS_KEY_ID']) vi.stubEnv(name, undefined);
    const { template } = await json('deploy', '--dry-run', '--out', 'out');
    expect(template).toBe(join(cwd, 'out/Slotline.template.json'));
    expect(readdirSync(cwd)).toEqual(['out', 'slotline.yaml']);
    expect([cloud.regions.size, cloud.cdk.calls]).toEqual([0, []]);
  });

  test('init --aws writes settings that can be deployed', async () => {
    const { slotline } = openCli({});
    expect((await slotline('init', '--aws')).stdout).toContain('slotline deploy');
    expect((await slotline('deploy', '--dry-run', '--offline')).code).toBe(0);
  });

  test('an account is bootstrapped only when asked', async () => {
    const { slotline, cloud, parameters } = await openAccount();
    parameters.delete(BOOTSTRAP);
    expect(await slotline('deploy')).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('deploy --bootstrap'),
    });
    expect((await slotline('deploy', '--bootstrap')).code).toBe(0);
    expect(cloud.cdk.calls.map(({ args }) => args[0])).toEqual(['bootstrap', 'deploy']);
  });

  test("a user who may not read the bootstrap's version goes on to the deployer, whose failure is theirs", async () => {
    const { slotline, cloud, cwd } = await openAccount();
    cloud.refuse = (service) => (service === 'ssm' ? refusing('AccessDeniedException', 'No') : undefined);
    cloud.cdk.code = 1;
    expect(await slotline('deploy')).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('`cdk deploy` failed'),
    });
    expect(readdirSync(cwd)).toEqual(['slotline.yaml']);
  });

  test('a keeper that fails does not hide that the stack was deployed', async () => {
    const { json, cloud } = await openAccount();
    cloud.refuse = (service) => (service === 'lambda' ? answering({ failed: ['posts'] }) : undefined);
    expect(await json('deploy')).toMatchObject({
      ok: false,
      deployed: true,
      problems: [{ message: expect.stringMatching(/^Deployed .* The keeper failed on posts/) }],
    });
  });
});
