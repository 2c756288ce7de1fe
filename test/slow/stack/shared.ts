import { randomBytes, randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { serveFeedSite } from '../../../dev/sandbox/feed-site.ts';
import { LOOPBACK, listenOnLoopback } from '../../../dev/sandbox/loopback.ts';
import { startProxy } from '../../../dev/sandbox/proxy.ts';
import { deployableSettings } from '../../../infra/settings.ts';
import { credentialOf } from '../../../src/destinations/webhook/target.ts';
import { secretSetting } from '../../../src/destinations/webhook/withheld.ts';
import { addressSecret } from '../../../src/domain/feeds/address.ts';
import { passwordParameter } from '../../../src/hosts/aws/parameter-names.ts';
import { add as addRows } from '../../../src/operations/items/add.ts';
import { openAccount } from '../../support/aws/account.ts';
import { refusedCalls } from '../../support/aws/iam.ts';
import { synth } from '../../support/aws/synth.ts';
import { userRuntime } from '../../support/aws/user.ts';
import { sharedPds } from '../../support/bluesky.ts';

export const pds = await sharedPds();
export const owner = await pds.createAccount();
export const proxy = await startProxy(pds.service);

/** What the webhook's receiver has been sent. */
export const deliveries = [];
/** What it has been sent as the present deployment's notifier. */
export const warnings = [];
export const receiver = createServer(async (request, response) => {
  const body = await text(request);
  if (request.url === '/hook') deliveries.push({ headers: request.headers, body });
  else warnings.push(JSON.parse(body));
  response.end();
});
export const webhook = {
  type: 'webhook',
  url: `http://${LOOPBACK}:${await listenOnLoopback(receiver)}/hook`,
};
export const signingSecret = `whsec_${randomBytes(32).toString('base64')}`;

export const blog = await serveFeedSite();
const feed = { url: `${blog.url}?key=hush-feed`, channels: ['posts'], every: '5m' };

const destination = { type: 'bluesky', handle: owner.handle, service: proxy.service };
export const settings = {
  channels: {
    posts: { timezone: 'UTC', slots: ['09:00', '09:10', '09:20'], grace: '5m', destination },
    quick: { timezone: 'UTC', slots: [], lead: '10s', destination },
    hooked: { timezone: 'UTC', slots: [], destination: webhook },
  },
  feeds: [feed],
  notify: [{ type: 'webhook' }],
  network: { allowHosts: [LOOPBACK] },
  aws: { stackName: 'Live', email: 'me@example.com', console: true },
};

export const assembly = await synth(settings, join(import.meta.dirname, '../../support/aws/own-app.mjs'));
if (assembly.code !== 0) throw new Error(`The synthesis failed.\n${assembly.stderr}`);

/** A time on Monday 2027-01-04, the day of every story here. */
export const at = (time) => `2027-01-04T${time.padEnd(8, ':00')}Z`;
export const slotAt = (time, channel = 'posts') => `${channel}-${at(time).replace(/[-:]/g, '')}`;

/**
 * A new deployment at 08:55, with these batches of rows queued; a bare id gets a text of its own. Whatever the test does
 * with it, it fails if a role would have been refused a call, or if a secret shows anywhere.
 */
export async function deploy(...batches) {
  const account = await openAccount(assembly, at('08:55'));
  const { stack, services, calls, logs } = account;
  const secrets = {
    [owner.handle]: owner.password,
    [credentialOf(webhook).name]: signingSecret,
    [secretSetting.credential(webhook).name]: webhook.url,
    [addressSecret(feed.url)]: feed.url,
    'notify/webhook/webhook': new URL('/hush-hush', webhook.url).href,
  };
  warnings.length = 0;
  for (const [name, Value] of Object.entries(secrets)) {
    const parameter = passwordParameter(stack.outputs.SecretsPrefix, name);
    services.ssm.parameters.set(parameter, { Type: 'SecureString', Value });
  }
  onTestFinished(async () => {
    proxy.clear();
    await account.close();
    expect(refusedCalls(stack, calls)).toEqual([]);
    const beyondSsm = calls.filter(({ service }) => service !== 'ssm');
    const shown = JSON.stringify([assembly.template, services.states.executions, logs, beyondSsm]);
    for (const secret of Object.values(secrets)) expect(shown).not.toContain(secret);
    expect(shown).not.toMatch(/eyJ[\w-]+\.eyJ/);
  });

  const runtime = userRuntime(account, deployableSettings(settings).source);
  // Forced, so that a later batch may push an earlier item past its freshness.
  const add = (list) =>
    addRows(runtime, {
      force: true,
      channel: 'posts',
      rows: list
        .map((row) => (typeof row === 'string' ? { id: row } : row))
        .map((row, index) => ({ row: index + 1, data: { text: randomUUID(), ...row } })),
    });
  for (const { rkey } of await owner.posts()) await owner.deletePost(rkey);
  for (const rows of batches) await add(rows);

  return Object.assign(account, {
    runtime,
    add,
    /** When each post in the account says that it was sent. */
    postTimes: async () => (await owner.posts()).map(({ value }) => value.createdAt.slice(11, 23)),
    subjects: () => services.sns.messages.map(({ Subject }) => Subject),
    counted: (metric) => account.points.filter(({ name }) => name === metric).map(({ value }) => value),
    scheduleOf: (slotId) => services.scheduler.schedules.get(`${stack.outputs.ScheduleGroup}/${slotId}`),
  });
}
