import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { MAX_CHARACTERS } from '../../src/faces/mcp/fit.ts';
import { openCli } from '../support/cli.ts';
import { article, openSite } from '../support/web.ts';
import { news, openWorld, post } from '../support/world.ts';
import { connect, REVISIONS } from './agent.ts';

test('an agent refills a week and swaps three posts for news', async () => {
  const world = await openWorld('sqlite');
  const { call } = await connect(world);

  const [{ gaps }] = (await call('forecast', { days: 7 })).channels;
  const rows = Array.from({ length: gaps }, (_, index) => post(`p${index}`));
  expect(await call('add', { rows, dryRun: true })).toMatchObject({ added: 21, dryRun: true });
  expect((await call('queue')).items).toEqual([]);
  await call('add', { rows });
  const { slots, channels } = await call('forecast', { days: 7 });
  expect(channels[0].gaps).toBe(0);

  const storiesFor = (targets) =>
    targets.map(({ itemId }, index) => news(`n${index}`, '2027-01-04T06:00:00Z', { replaces: itemId }));
  const tooLate = await call('swap', { rows: storiesFor(slots.slice(-3)) });
  expect(tooLate.isError).toBe(true);
  expect(tooLate.problems.map(({ row, check }) => `${row} ${check}`)).toEqual([
    '1 freshness',
    '2 freshness',
    '3 freshness',
  ]);
  expect(tooLate.said).toMatch(/^Refused:\n- row 1 \(n0\) \[freshness\] /);
  expect(await call('swap', { rows: storiesFor(slots.slice(0, 3)) })).toMatchObject({ added: 3 });

  await world.runUntil('2027-01-04T19:00Z');
  expect(world.files()).toEqual(['n0.md', 'n1.md', 'n2.md']);
  expect(await call('report')).toMatchObject({ fillRate: 1 });
  expect((await call('trail', { id: 'n0' })).events[0].by).toBe('agent stocker');
});

test('every write has a dry run, and nothing approves or reads a file', async () => {
  const { client, call } = await connect(await openWorld('sqlite'));
  const { tools } = await client.listTools();
  const writes = tools.filter(({ annotations }) => !annotations.readOnlyHint);
  expect(writes.map(({ name }) => name)).toEqual([
    'add',
    'read-feeds',
    'swap',
    'post-now',
    'edit',
    'move',
    'cancel',
    'hold',
    'release',
    'pause',
  ]);
  for (const { inputSchema } of writes) expect(inputSchema.properties).toHaveProperty('dryRun');
  for (const name of ['approve', 'resume', 'unpublish'])
    await expect(call(name, { id: 'a' })).rejects.toThrow(/The tools are/);
  const { said } = await call('add', { rows: [post('a', { images: [{ path: 'private.png' }] })] });
  expect(said).toMatch(/only on the command line/);
});

test('the list of tools is under 18,000 characters, and describes a row once', async () => {
  const { client } = await connect(await openWorld('sqlite'));
  const list = await client.listTools();
  const said = JSON.stringify(list);
  expect(said.length).toBeLessThan(18_000);
  expect(said.match(/"sequel_to":/g)).toHaveLength(1);
  expect(list.tools.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['preview', 'compare', 'date', 'show', 'feeds']),
  );
});

test('an answer is given once', async () => {
  const { client } = await connect(await openWorld('sqlite'));
  expect(await client.callTool({ name: 'queue' })).toEqual({
    content: [{ type: 'text', text: '{"ok":true,"items":[],"total":0}' }],
  });
});

test('an agent dates a page, but not one at a private address that the settings do not allow', async () => {
  const site = await openSite();
  const url = site.page('/a', article('2019-03-05'));
  const world = await openWorld('sqlite');
  const { call } = await connect(world);
  world.runtime.settings.network.allowHosts = [];
  expect(await call('date', { url })).toMatchObject({
    isError: true,
    said: expect.stringContaining('allowHosts'),
  });
  expect(site.requests).toEqual([]);
  world.runtime.settings.network.allowHosts = ['127.0.0.1'];
  expect(await call('date', { url })).toMatchObject({ date: '2019-03-05', credible: true });
});

test.each(REVISIONS)('a connection is one session, whatever it calls itself, in %s', async (revision) => {
  const world = await openWorld('sqlite');
  const [first, second] = [await connect(world, { revision }), await connect(world, { revision })];
  expect((await first.call('post-now', { row: post('a') })).slot.state).toBe('published');
  expect((await first.call('post-now', { row: post('b'), session: 'new' })).problems[0].check).toBe(
    'session',
  );
  expect((await second.call('post-now', { row: post('b') })).slot.state).toBe('published');
});

test('a server started as a dry run writes nothing', async () => {
  const world = await openWorld('sqlite');
  const { call } = await connect(world, { dryRun: true });
  expect(await call('add', { rows: [post('a')], dryRun: false })).toMatchObject({ added: 1, dryRun: true });
  expect((await call('queue')).items).toEqual([]);
});

test('a long answer is cut to fit, and paging still reaches every item', async () => {
  const world = await openWorld('sqlite');
  const { call } = await connect(world);
  const rows = Array.from({ length: 250 }, (_, index) => post(`p${index}`));
  rows[0].text = 'long '.repeat(20_000);
  const answers = [await call('add', { rows }), await call('trail', { id: 'p0' })];
  expect(answers[0].items.length + answers[0].omitted.items).toBe(250);

  const listed = [];
  for (let offset = 0; offset !== undefined; offset = answers.at(-1).nextOffset) {
    answers.push(await call('queue', { offset }));
    listed.push(...answers.at(-1).items.map(({ id }) => id));
  }
  expect(listed).toEqual(rows.map(({ id }) => id));
  for (const { said } of answers) expect(said.length).toBeLessThan(MAX_CHARACTERS + 100);
});

test('`slotline mcp` prints nothing but the protocol, and ends with its input', async () => {
  const { slotline, terminal } = openCli();
  terminal.stdin = Readable.from([`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' })}\n`]);
  const { code, stdout } = await slotline('mcp', '--json');
  expect([code, JSON.parse(stdout)]).toEqual([0, { jsonrpc: '2.0', id: 1, result: {} }]);
});
