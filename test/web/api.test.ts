import sharp from 'sharp';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { DAY } from '../../src/domain/time.ts';
import { offersOf } from '../../src/operations/offers.ts';
import { news, post, problemsOf, slotAt } from '../support/world.ts';
import { openApi } from './client.ts';

const ids = ({ items }) => items.map(({ id }) => id);

test("a read has the operation's own JSON, with its input as query parameters", async () => {
  const { world, agent } = await openApi('sqlite', { slots: ['09:00', 'mon-fri 12:00', 'sat,sun 18:00:30'] });
  await agent.post('add', { rows: [post('a'), post('b'), post('c')] });
  await agent.post('hold', { id: 'b' });
  await agent.post('cancel', { id: 'c' });

  expect(await agent.get('forecast?days=1.5')).toMatchObject(await world.forecast({ days: 1.5 }));
  expect(ids(await agent.get('queue?state=held,cancelled'))).toEqual(['b', 'c']);
  expect(ids(await agent.get('queue?state=held&state=queued'))).toEqual(['a', 'b']);
  expect((await agent.get('channels')).channels[0].cadence).toEqual([
    '09:00',
    'mon-fri 12:00',
    'sat,sun 18:00:30',
  ]);
});

test('a list comes in pages', async () => {
  const { world, agent } = await openApi();
  await world.import(['a', 'b', 'c']);
  const first = await agent.get('queue?limit=2');
  const second = await agent.get(`queue?limit=2&offset=${first.nextOffset}`);
  expect([ids(first), ids(second)]).toEqual([['a', 'b'], ['c']]);
  expect(second).toMatchObject({ total: 3, nextOffset: null });
});

test('the queue is searched before it is paged, and many items are named in one request', async () => {
  const { world, agent } = await openApi();
  await world.import(['a', post('b', { text: 'Un CAFÉ' }), post('c', { text: `Café ${'x'.repeat(394)}👍` })]);
  await world.approve({ id: 'b' });

  expect(await agent.get('queue?search=café&limit=1')).toMatchObject({ items: [{ id: 'b' }], total: 2 });
  expect(ids(await agent.get('queue?approved=false'))).toEqual(['a', 'c']);
  expect(ids(await agent.get('queue?approved=true&search=post'))).toEqual([]);
  expect((await agent.post('headlines', { ids: ['c', 'nothing', '', 'a', 'a'] })).items).toEqual([
    { id: 'c', state: 'queued', headline: `Café ${'x'.repeat(394)}…` },
    { id: 'a', state: 'queued', headline: 'Post a' },
  ]);
});

test("a refusal has the command line's problems and a fitting status, and writes nothing", async () => {
  const { world, agent } = await openApi();
  const rows = [post('fine'), news('old', '2026-01-01'), { id: 'blank' }];
  const problems = await problemsOf(world.import(rows));
  expect(await agent.post('add', { rows })).toEqual({ status: 422, ok: false, problems });
  expect(await agent.post('add', { rows: [post('a')], dryRun: true })).toMatchObject({
    added: 1,
    dryRun: true,
  });

  const answers = [
    agent.get('forecast?days=soon'),
    agent.get('queue?sate=held'),
    agent.get('queue?limit=0'),
    agent.post('add', { rows: 'Hello' }),
    agent.post('add', [post('a')]),
    agent.post('add?dryRun=true', { rows: [post('a')] }),
    agent.send('add', { method: 'POST', body: '{"rows": [' }),
    agent.send('add', { method: 'POST', body: `{"rows": ${'['.repeat(20_000)}${']'.repeat(20_000)}}` }),
    agent.post('add', { rows: [post('a', { dry_run: true })] }),
    agent.post('post-now', { row: post('a', { dryRun: true }), session: 's' }),
    agent.get('trail?id=nothing'),
    agent.post('cancel', { id: 'nothing' }),
    agent.get('add'),
  ];
  expect((await Promise.all(answers)).map(({ status }) => status)).toEqual([
    400, 400, 400, 400, 400, 400, 400, 400, 400, 400, 404, 404, 405,
  ]);
  expect(ids(await world.queue())).toEqual([]);
});

test('an uploaded image can be named by a row, and read back through its item', async () => {
  const destination = { type: 'bluesky', handle: 'me.test', service: 'http://127.0.0.1:1' };
  const { agent } = await openApi('sqlite', { destination });
  const body = await sharp({ create: { width: 8, height: 6, channels: 3, background: 'teal' } })
    .png()
    .toBuffer();
  const { hash, ...facts } = await (await agent.send('images', { method: 'POST', body })).json();
  expect(facts).toMatchObject({ width: 8, height: 6 });

  const { items } = await agent.post('add', { rows: [post('a', { images: [{ hash, alt: 'Teal' }] })] });
  const image = await agent.send(`images/${items[0].storedImages[hash].hash}`);
  expect(image.headers.get('content-type')).toBe('image/png');
  expect(await sharp(await image.arrayBuffer()).metadata()).toMatchObject({ width: 8 });
  expect((await agent.send('images', { method: 'POST', body: '<svg/>' })).status).toBe(422);
});

test.each(['sqlite', 'dynamodb'])(
  'a write with an Idempotency-Key happens once, on %s',
  async (storeKind) => {
    const { world, agent, as } = await openApi(storeKind);
    const key = { 'idempotency-key': 'one' };
    const request = { row: post('now'), session: 's' };

    expect((await agent.post('post-now', { ...request, row: {} }, key)).status).toBe(422);
    const answers = await Promise.all([1, 2].map(() => agent.post('post-now', request, key)));
    const first = answers.find(({ ok }) => ok);
    expect(first.slot.state).toBe('published');
    for (const { status } of answers) expect([200, 409]).toContain(status);
    expect(await agent.post('post-now', request, key)).toEqual(first);
    expect(world.files()).toEqual(['now.md']);

    expect((await agent.post('pause', {}, key)).problems[0].message).toMatch(/used for another request/);
    expect((await (await as('other', 'write')).post('pause', {}, key)).status).toBe(200);

    world.clock.set(world.clock.now() + 2 * DAY);
    expect((await agent.post('resume', {}, key)).status).toBe(200);
    expect(await world.runtime.store.query({ table: 'queue', pk: 'receipts' })).toHaveLength(1);
  },
);

test('the OpenAPI document describes every route, and real answers fit it', async () => {
  const { world, agent } = await openApi();
  const { paths } = await agent.get('openapi.json');
  for (const { name } of offersOf('http')) expect(paths).toHaveProperty([`/api/${name}`]);
  const schemaIn = ({ content }) => content['application/json'].schema;
  const row = schemaIn(paths['/api/add'].post.requestBody).properties.rows.items;
  expect(row).toMatchObject({
    required: ['text'],
    properties: { source: { required: ['url', 'evidence'] } },
  });

  const calls = [
    ['add', { rows: [post('a'), post('b'), post('c')] }],
    ['swap', { rows: [news('n', '2027-01-04', { replaces: 'a' })] }],
    ['edit', { id: 'b', fields: { text: 'Better', topic: null } }],
    ['post-now', { row: post('now'), session: 's' }],
    ['preview', { id: 'b' }],
    ['headlines', { ids: ['b'] }],
    ['move', { id: 'b', top: true }],
    ...['hold', 'release', 'cancel'].map((name) => [name, { id: 'c' }]),
    ['pause', {}],
    ['resume', {}],
    ...['channels', 'queue', 'forecast', 'slots', 'report', `trail?id=${slotAt('2027-01-04T09:00Z')}`].map(
      (path) => [path],
    ),
  ];
  for (const [path, input] of calls) {
    if (path === 'channels') await world.runUntil('2027-01-04T09:01Z');
    const described = paths[`/api/${path.split('?')[0]}`][input ? 'post' : 'get'];
    if (input)
      expect(z.fromJSONSchema(schemaIn(described.requestBody)).safeParse(input).error, path).toBeUndefined();
    const answer = await (input ? agent.post(path, input) : agent.get(path));
    expect(
      z.fromJSONSchema(schemaIn(described.responses[200])).safeParse(answer).error,
      path,
    ).toBeUndefined();
  }
});

test('a monitor learns without a token whether the keeper is alive, and nothing else', async () => {
  const { world, app } = await openApi();
  const health = async () => {
    const response = await app.request('/api/health');
    return [response.status, await response.json()];
  };
  expect(await health()).toEqual([503, { ok: false }]);
  await world.runUntil('2027-01-04T09:01Z');
  expect(await health()).toEqual([200, { ok: true }]);
  world.clock.set(world.clock.now() + DAY);
  expect(await health()).toEqual([503, { ok: false }]);
});
