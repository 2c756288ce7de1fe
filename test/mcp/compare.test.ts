import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { expect, onTestFinished, test } from 'vitest';
import { createMcpServer } from '../../src/faces/mcp/server.ts';
import { openApi } from '../web/client.ts';

test('compare gives the same three verdicts over HTTP and MCP', async () => {
  const { world, as } = await openApi();
  const a = 'The bridge is closed to all traffic this morning';
  const later = [`ICYMI: ${a}!`, a.replace('closed', 'open'), 'Our choir is looking for tenors'];
  const input = { pairs: later.map((b) => ({ a, b })) };

  const { pairs } = await (await as('reader', 'read')).post('compare', input);
  expect(pairs).toMatchObject([
    { verdict: 'same', rehash: true },
    { verdict: 'resembles', onlyA: ['closed'], onlyB: ['open'] },
    { verdict: 'different' },
  ]);

  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  await createMcpServer({ runtime: () => world.runtime, version: '1' }).connect(theirs);
  const client = new Client({ name: 'stocker', version: '1' });
  await client.connect(ours);
  onTestFinished(() => client.close());
  expect((await client.callTool({ name: 'compare', arguments: input })).structuredContent).toMatchObject({
    pairs,
  });
});
