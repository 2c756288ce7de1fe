import { Readable } from 'node:stream';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { expect, onTestFinished, test } from 'vitest';
import { MAX_CHARACTERS } from '../../src/faces/mcp/fit.ts';
import { createMcpServer } from '../../src/faces/mcp/server.ts';
import { openCli } from '../support/cli.ts';
import { news, openWorld, post } from '../support/world.ts';

async function connect(world, options = {}) {
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  await createMcpServer({ runtime: () => world.runtime, version: '1', ...options }).connect(theirs);
  const client = new Client({ name: 'stocker', version: '1' });
  await client.connect(ours);
  onTestFinished(() => client.close());
  async function call(name, input = {}) {
    const { content, structuredContent, isError } = await client.callTool({ name, arguments: input });
    return { ...structuredContent, isError, said: content[0].text };
  }
  return { client, call };
}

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
    'release',
  ]);
  for (const { inputSchema } of writes) expect(inputSchema.properties).toHaveProperty('dryRun');
  await expect(call('approve', { id: 'a' })).rejects.toThrow(/The tools are/);
  const { said } = await call('add', { rows: [post('a', { images: [{ path: 'private.png' }] })] });
  expect(said).toMatch(/only on the command line/);
});

test('a connection is one session, whatever it calls itself', async () => {
  const world = await openWorld('sqlite');
  const [first, second] = [await connect(world), await connect(world)];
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
  const rows = Array.from({ length: 100 }, (_, index) => post(`p${index}`));
  rows[0].text = 'long '.repeat(20_000);
  const answers = [await call('add', { rows }), await call('trail', { id: 'p0' })];
  expect(answers[0].items.length + answers[0].omitted.items).toBe(100);

  const listed = [];
  for (let offset = 0; offset !== null; offset = answers.at(-1).nextOffset) {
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
