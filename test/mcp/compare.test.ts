import { expect, test } from 'vitest';
import { openApi } from '../web/client.ts';
import { connect } from './agent.ts';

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

  const { call } = await connect(world);
  expect((await call('compare', input)).pairs).toMatchObject(
    pairs.map(({ verdict, rehash, score, reason }) => ({ verdict, rehash, score, reason })),
  );
});
