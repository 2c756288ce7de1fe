import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { deployableSettings } from '../../infra/settings.ts';
import { placeOf } from '../../src/destinations/index.ts';
import { settingsSchema } from '../../src/settings/schema.ts';
import { openAwsCli, refusing } from '../support/aws-admin.ts';
import { openReceiver } from '../support/receiver.ts';

async function openHooked(deployed) {
  const receiver = await openReceiver();
  const cli = await openAwsCli({ deployed, channel: { destination: receiver.target } });
  receiver.clock = cli.clock;
  cli.terminal.env = { ...receiver.env };
  const post = async (text) => (await cli.json('post-now', text, '--session', text, '--aws')).slot.state;
  const stored = () => [...cli.parameters].filter(([name]) => name.includes('/webhook-url/'));
  const loginCheck = async () =>
    (await cli.json('doctor', '--aws')).checks.find(({ check }) => check === 'login');
  return { ...cli, receiver, post, stored, loginCheck };
}

test.each([
  'https://hooks.example.com/hush',
  'https://Example.com:8443?key=hush',
  'https://hush.example.com',
])('%s is deployed without its secret, and is still the same place', (url) => {
  const written = {
    channels: { posts: { timezone: 'UTC', slots: [], destination: { type: 'webhook', url } } },
  };
  const { source, settings } = deployableSettings(written);
  const place = ({ channels }) => placeOf(channels.get('posts').destination);
  expect(JSON.stringify(source)).not.toContain('hush');
  expect(place(settings)).toBe(place(settingsSchema.parse(written)));
  expect(written.channels.posts.destination.url).toBe(url);
});

test('login stores the address, deliveries reach it, and only another address differs from the deployed one', async () => {
  const { slotline, receiver, post, stored, changeSettings } = await openHooked(true);
  expect((await slotline('login', '--dry-run')).code).toBe(0);
  expect(stored()).toEqual([]);
  await slotline('login');
  expect(stored()).toEqual([[expect.any(String), { Type: 'SecureString', Value: receiver.target.url }]]);
  expect(await post('Hello')).toBe('published');
  expect(receiver.requests.map(({ url }) => url.href)).toEqual([receiver.target.url]);

  expect((await slotline('queue', '--aws')).stderr).toBe('');
  changeSettings({ destination: { type: 'webhook', url: `${receiver.target.url}2` } });
  expect((await slotline('queue', '--aws')).stderr).toContain('differs from the deployed settings');
  expect((await slotline('login')).code).toBe(0);
});

test('an upgrade stores the address before the functions lose it, or does not go ahead', async () => {
  const { slotline, cloud, parameters, post, stored } = await openHooked('as written');
  await slotline('login');
  parameters.delete(stored()[0][0]);

  const isPut = ({ headers }) => headers['x-amz-target']?.endsWith('PutParameter');
  cloud.refuse = (_, request) => (isPut(request) ? refusing('AccessDeniedException', 'No') : undefined);
  expect([(await slotline('deploy')).code, cloud.cdk.calls]).toEqual([3, []]);

  cloud.refuse = () => undefined;
  expect((await slotline('deploy')).code).toBe(0);
  expect(await post('Hello')).toBe('published');
});

test('with no settings at hand, login asks for the address, and takes only the deployed one', async () => {
  const { slotline, cwd, terminal, receiver, post, stored } = await openHooked(true);
  rmSync(join(cwd, 'slotline.yaml'));
  expect((await slotline('login', '--aws')).stderr).toContain('Set WEBHOOK_URL');
  terminal.env.WEBHOOK_URL = `${receiver.target.url}2`;
  const { code, stderr } = await slotline('login', '--aws');
  expect([code, stored()]).toEqual([1, []]);
  expect(stderr).not.toContain('hush');

  terminal.env.WEBHOOK_URL = receiver.target.url;
  await slotline('login', '--aws');
  expect(await post('Hello')).toBe('published');
});

test('the doctor finds an address that is changed or gone, and login mends it', async () => {
  const { slotline, parameters, stored, loginCheck } = await openHooked(true);
  await slotline('login');
  const [[name, parameter]] = stored();
  parameter.Value = 'http://127.0.0.1:1/elsewhere';
  expect(await loginCheck()).toMatchObject({
    status: 'fail',
    message: expect.stringContaining('not the one'),
  });
  parameters.delete(name);
  expect(await loginCheck()).toMatchObject({
    status: 'fail',
    message: expect.stringContaining('no address'),
  });
  await slotline('login');
  expect((await loginCheck()).status).toBe('ok');
});
