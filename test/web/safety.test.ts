import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { methodOf } from '../../src/faces/web/input.ts';
import { offersOf } from '../../src/operations/offers.ts';
import { post, tempDir } from '../support/world.ts';
import { openApi } from './client.ts';

test('no route answers without a token, or to one that is unknown or revoked', async () => {
  const { app, world, agent } = await openApi();
  const routes = [
    ...offersOf('http').map((offer) => [offer.name, methodOf(offer)]),
    ['images', 'post'],
    [`images/${'0'.repeat(64)}`, 'get'],
    ['openapi.json', 'get'],
  ];
  for (const [name, method] of routes)
    expect((await app.request(`/api/${name}`, { method })).status, name).toBe(401);
  expect((await agent.send('queue', { headers: { authorization: 'Bearer slt_wrong' } })).status).toBe(401);

  const stored = JSON.stringify(await world.runtime.store.query({ table: 'queue', pk: 'tokens' }));
  expect(stored).toContain('agent');
  expect(stored).not.toContain(agent.token);
  await world.revokeToken({ name: 'agent' });
  expect((await agent.get('queue')).status).toBe(401);
});

test('a read token writes nothing', async () => {
  const { as } = await openApi();
  const reader = await as('reader', 'read');
  const writes = offersOf('http').flatMap(({ name, scope }) => (scope === 'read' ? [] : name));
  for (const name of [...writes, 'images']) expect((await reader.post(name, {})).status, name).toBe(403);
  expect(await reader.get('channels')).toMatchObject({ status: 200, scopes: ['read'] });
});

test('a write token gets nothing approved, and the trail names who did', async () => {
  const { world, agent, as } = await openApi('sqlite', { approval: true });
  const editor = await as('editor', 'approve');
  await agent.post('add', {
    rows: ['a', 'b', 'c', 'd'].map((id) => post(id, id === 'a' ? { approved: true } : {})),
  });
  expect((await agent.post('approve', { id: 'a' })).status).toBe(403);
  expect((await agent.post('edit', { id: 'a', fields: { approved: true } })).status).toBe(422);
  expect((await agent.post('post-now', { row: post('now'), session: 's' })).status).toBe(422);
  for (const name of ['restore', 'export', 'import', 'token'])
    expect((await agent.post(name, {})).status).toBe(404);

  for (const id of ['b', 'c', 'd']) expect((await editor.post('approve', { id })).item.approved).toBe(true);
  await agent.post('edit', { id: 'b', fields: { text: 'Something else' } });
  await agent.post('add', { rows: [post('c', { text: 'Another thing' })], update: true });
  await agent.post('swap', { rows: [post('e', { replaces: 'd' })] });
  await world.runUntil('2027-01-04T09:01Z');

  expect(world.files()).toEqual([]);
  const { events } = await agent.get('trail?id=b');
  expect(events.map(({ by }) => by)).toEqual(['token agent', 'token editor', 'token agent']);
});

test('a request cannot name a file, though the runtime could read it', async () => {
  const { world, agent } = await openApi();
  writeFileSync(join(world.dir, 'private.png'), 'private');
  const images = [{ path: 'private.png', alt: 'A file' }];
  await agent.post('add', { rows: [post('a')] });
  for (const [name, input] of [
    ['add', { rows: [post('b', { images })] }],
    ['edit', { id: 'a', fields: { images } }],
    ['preview', { row: post('b', { images }) }],
    ['post-now', { row: post('b', { images }), session: 's' }],
  ]) {
    expect((await agent.post(name, input)).problems[0].message, name).toMatch(/only on the command line/);
  }
  expect((await agent.get('images/..%2Fprivate.png')).status).toBe(404);
});

test('a foreign Host or Origin is refused, token or not', async () => {
  const statusWith = async ({ agent }, headers) => (await agent.send('queue', { headers })).status;
  const local = await openApi();
  expect(await statusWith(local, { host: '127.0.0.1:80', origin: 'http://127.0.0.1:80' })).toBe(200);
  expect(await statusWith(local, { host: 'localhost.example.com' })).toBe(403);
  for (const origin of ['https://example.com', 'http://localhost:3000', 'null']) {
    expect(await statusWith(local, { origin }), origin).toBe(403);
  }
  const hosted = await openApi('sqlite', {}, { hosts: ['console.example.com'] });
  expect(
    await statusWith(hosted, { host: 'console.example.com', origin: 'https://console.example.com' }),
  ).toBe(200);
  expect(await statusWith(hosted, {})).toBe(403);
});

test('a body has a size limit, and a client that is still sending is let finish, so that it hears why', async () => {
  const { agent } = await openApi();
  let megabytes = 0;
  const body = new ReadableStream({
    pull: (stream) => (megabytes++ < 10 ? stream.enqueue(new Uint8Array(1e6)) : stream.close()),
  });
  expect((await agent.send('add', { method: 'POST', body, duplex: 'half' })).status).toBe(413);
  expect(megabytes).toBeGreaterThan(10);
});

test('the version that an approver read does not cover another picture under the same name', async () => {
  const { world } = await openApi('sqlite', {
    approval: true,
    destination: { type: 'bluesky', handle: 'me.test', service: 'http://127.0.0.1:1' },
  });
  const paint = (background) =>
    sharp({ create: { width: 4, height: 4, channels: 3, background } }).toFile(join(world.dir, 'a.png'));
  const images = [{ path: 'a.png', alt: 'A square' }];
  await paint('red');
  const [{ version }] = (await world.import([post('a', { images })])).items;

  await paint('blue');
  await world.edit({ id: 'a', fields: { images: null } });
  await world.edit({ id: 'a', fields: { images } });
  await expect(world.approve({ id: 'a', version })).rejects.toThrow(/edited since you read it/);
});

test("only the console's own files are served, and every answer has a strict policy", async () => {
  const dir = tempDir();
  const consoleDir = join(dir, 'console');
  mkdirSync(consoleDir);
  writeFileSync(join(consoleDir, 'index.html'), '<h1>Slotline</h1>');
  writeFileSync(join(dir, 'private.txt'), 'private');
  const { app } = await openApi('sqlite', {}, { consoleDir });

  const answers = await Promise.all(
    ['/', '/..%2Fprivate.txt', '/api/queue'].map((path) => app.request(path)),
  );
  expect(answers.map(({ status }) => status)).toEqual([200, 404, 401]);
  expect(await answers[0].text()).toBe('<h1>Slotline</h1>');
  for (const { headers } of answers) {
    expect(headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(headers.get('x-content-type-options')).toBe('nosniff');
  }
});

test("an unplanned failure goes to the server's log, and not to the caller", async () => {
  const { world, agent } = await openApi();
  world.runtime.blobs = { get: () => Promise.reject(new Error('EACCES: /home/me/.slotline')) };
  const answer = await agent.get(`images/${'0'.repeat(64)}`);
  expect(answer).toEqual({
    status: 500,
    ok: false,
    problems: [{ code: 'outside', message: expect.not.stringContaining('/home') }],
  });
  expect(world.errors.splice(0)[0].cause.message).toMatch(/EACCES/);
});
