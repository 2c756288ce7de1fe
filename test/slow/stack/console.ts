import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { createToken, revokeToken } from '../../../src/operations/tokens.ts';
import { callUrl } from '../../support/aws/function-url.ts';
import { assembly, at, deploy, owner, proxy } from './shared.ts';

async function deployWithToken() {
  const aws = await deploy();
  const { token } = await createToken(aws.runtime, { name: 'phone' });
  const visit = (path, options) => callUrl((event) => aws.invoke('Console', event), path, options);
  const api = (route, body, headers) =>
    visit(`/api/${route}`, { body, headers: { authorization: `Bearer ${token}`, ...headers } });
  return { aws, token, visit, api };
}

test('the page is open to all, and the API only to a token from its own site, which pins a picture that goes out', async () => {
  const { aws, token, visit, api } = await deployWithToken();
  const page = await visit('/');
  expect(page.status).toBe(200);
  expect(page.headers['content-security-policy']).toContain("default-src 'none'");
  expect(String(page.bytes)).toContain('console.js');
  const script = await visit('/console.js', { headers: { 'accept-encoding': 'gzip' } });
  expect(script.headers['content-encoding']).toBe('gzip');
  expect(script.bytes.equals(readFileSync(join(assembly.out, 'console/console.js')))).toBe(true);
  for (const path of ['/settings.json', '/index.mjs', '/../settings.json', '/..%2fsettings.json']) {
    expect((await visit(path)).status, path).toBe(404);
  }

  expect((await visit('/api/queue')).status).toBe(401);
  const statusWith = async (headers) => (await api('queue', undefined, headers)).status;
  expect(await statusWith({ host: 'other.lambda-url.us-east-1.on.aws' })).toBe(403);
  expect(await statusWith({ host: 'localhost' })).toBe(403);
  expect(await statusWith({ origin: 'https://example.com' })).toBe(403);
  expect(await statusWith({ origin: new URL(aws.stack.outputs.ConsoleUrl).origin })).toBe(200);

  const create = { width: 60, height: 40, channels: 3, background: 'teal' };
  const { hash } = (await api('images', await sharp({ create }).jpeg().toBuffer())).json;
  expect([(await api(`images/${hash}`)).bytes]).toEqual([...aws.services.s3.objects.values()]);
  expect((await api(`images/${'0'.repeat(64)}`)).status).toBe(404);

  const row = { id: 'pin', channel: 'quick', text: 'Grüße 🌊', at: at('08:58') };
  const add = (image) => api('add', { rows: [{ ...row, images: [{ ...image, alt: 'Teal' }] }] });
  expect((await add({ path: 'settings.json' })).json.problems[0].message).toContain(
    'only on the command line',
  );
  expect((await add({ hash })).status).toBe(200);
  expect((await api('preview', { id: 'pin' })).json).toMatchObject({ ok: true, destination: 'bluesky' });
  await aws.runUntil(at('08:58'));
  expect(await owner.posts()).toMatchObject([
    {
      value: { text: row.text, createdAt: '2027-01-04T08:58:00.000Z', embed: { images: [{ alt: 'Teal' }] } },
    },
  ]);
  expect((await api('trail?id=pin')).json.events[0].by).toBe('token phone');

  await revokeToken(aws.runtime, { name: 'phone' });
  expect(await statusWith()).toBe(401);
  expect(JSON.stringify([aws.logs, aws.calls])).not.toContain(token);
});

test('post-now answers when its post is out, or says that it is still trying, and a doubt can be resolved', async () => {
  const { aws, api } = await deployWithToken();
  // The state machine runs while the function waits for it.
  aws.keeperRuns = false;
  // One run at a time: on a slow machine the function's request times out during a run, and is made again.
  let running = Promise.resolve();
  aws.onCall = ({ caller, op }) => {
    if (!caller.includes('Console') || op !== 'GetItem') return undefined;
    running = running.then(() => aws.runUntil(new Date(aws.clock.now()).toISOString()));
    return running;
  };
  const postNow = (session, text) => api('post-now', { session, row: { channel: 'posts', text } });

  expect((await postNow('first', 'The doors are open')).json).toMatchObject({ slot: { state: 'published' } });

  proxy.before('putRecord', () => proxy.answer('getLatestCommit', { status: 503 }, { times: Infinity }));
  proxy.loseReply('putRecord');
  const { status, json } = await postNow('second', 'Tickets have sold out');
  expect([status, json.problems]).toMatchObject([
    502,
    [{ check: 'still-trying', message: expect.stringMatching(/503.*do not post it again/) }],
  ]);

  await aws.runUntil(at('09:02'));
  const resolve = (dryRun) => api('resolve', { id: json.slot.id, as: 'absent', dryRun });
  const breaches = () => aws.subjects().filter((subject) => subject.includes(`breached ${json.slot.id}`));
  expect([(await resolve(true)).status, breaches().length]).toEqual([200, 0]);
  expect([(await resolve(false)).status, breaches().length]).toEqual([200, 1]);
  expect(aws.logs.filter(({ slotId, Breached }) => Breached && slotId === json.slot.id)).toHaveLength(1);
});
