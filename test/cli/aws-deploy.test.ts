import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { outputsSchema } from '../../src/hosts/aws/deployment.ts';
import { answering, BOOTSTRAP, openAwsCli, refusing } from '../support/aws-admin.ts';
import { openCli } from '../support/cli.ts';

const openAccount = (options) => openAwsCli({ deployed: false, ...options });

describe('deploy', () => {
  test('takes the settings to a stack whose slots are scheduled, and follows a change of them', async () => {
    const { slotline, cloud, schedules, changeSettings, givePassword } = await openAccount();
    const times = () => new Set([...schedules.keys()].map((name) => name.slice(-7)));
    cloud.subscription = 'PendingConfirmation';

    const { code, stdout } = await slotline('deploy');
    expect(code).toBe(0);
    expect(stdout).toMatch(/Deployed Slotline in us-east-1.*me@example.com.*login posts.*--aws --canary/s);
    const [{ args, env }] = cloud.cdk.calls;
    expect([args[0], env.AWS_REGION]).toEqual(['deploy', 'us-east-1']);
    expect(existsSync(args[args.indexOf('--app') + 1])).toBe(false);
    expect(Object.keys(cloud.cdk.template.Outputs)).toEqual(
      expect.arrayContaining(Object.keys(outputsSchema.shape)),
    );
    expect(times()).toEqual(new Set(['000000Z', '090000Z']));

    givePassword();
    await slotline('login');
    cloud.subscription = 'arn:aws:sns:us-east-1:123456789012:alarms:1';
    changeSettings({ slots: ['10:00'] });
    const again = await slotline('deploy', '--json');
    expect(again.stderr).toBe('cdk deploy is running\n');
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

  test('a stack of the same name that another app made is left alone', async () => {
    const { slotline, cloud } = await openAccount();
    Object.assign(cloud, { stackName: 'Slotline', description: 'My site' });
    expect(await slotline('deploy')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('something else'),
    });
    expect(cloud.cdk.calls).toEqual([]);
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
    expect((await slotline('deploy', '--dry-run')).code).toBe(0);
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
