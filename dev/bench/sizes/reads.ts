import { DAY, rfc3339 } from '../../../src/domain/time.ts';
import { createApp } from '../../../src/faces/web/app.ts';
import { openWorkspace } from '../../../src/hosts/local/workspace.ts';
import { createToken } from '../../../src/operations/tokens.ts';
import { countedStore } from '../counted-store.ts';
import { printTable } from '../summary.ts';
import { LARGE_STOCKS, stocksNamed } from './shapes.ts';
import { freshPost, type Stock } from './stocks.ts';

/** Counts, which do not depend on the machine. */
export async function run(): Promise<void> {
  const rows = [];
  for (const { name, stock } of await stocksNamed([
    'small',
    ...LARGE_STOCKS,
    'dense history',
    'series of ten',
  ])) {
    const { add, calendar, needs, refresh, forecast } = await readsOf(stock);
    rows.push({
      'Read units': name,
      add: add.units,
      'first calendar': calendar.units,
      'what needs the user': needs.first.units,
      'the same, unchanged': needs.again.units,
      refresh: refresh.units,
      'requests for a forecast': forecast.requests,
    });
  }
  printTable(rows);
}

/** What requests over HTTP, with a stored token, would read of DynamoDB. */
async function readsOf({ slotline }: Stock) {
  const observer = { transition() {}, async notify() {}, error: console.error };
  const runtime = openWorkspace(slotline.cwd, { observer, env: {} }).runtime();
  const { token } = await createToken(runtime, { name: 'bench', scopes: ['read', 'write'] });
  const { store, counts } = countedStore(runtime.store);
  const app = createApp({ runtime: () => ({ ...runtime, store }) });

  async function ask(path: string, { etag = '', body }: { etag?: string; body?: object } = {}) {
    const headers = {
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      'if-none-match': etag,
    };
    const init = body ? { method: 'POST', headers, body: JSON.stringify(body) } : { headers };
    const response = await app.request(`/api/${path}`, init);
    if (response.status >= 400) throw new Error(`${path} was refused: ${await response.text()}`);
    return response;
  }

  async function cost(run: () => Promise<unknown>) {
    const before = { ...counts };
    await run();
    return { units: counts.readUnits - before.readUnits, requests: counts.requests - before.requests };
  }

  const day = (days: number) => rfc3339(Date.now() + days * DAY).slice(0, '0000-00-00'.length);
  const week = [`slots?channel=c0&since=${day(-3)}&until=${day(3)}`, 'forecast?channel=c0&days=8'];
  const etags = new Map<string, string>();
  const add = await cost(() => ask('add', { body: { rows: [{ text: freshPost() }], channel: 'c0' } }));
  const calendar = await cost(async () => {
    await ask('channels');
    for (const path of week) etags.set((await ask(path)).headers.get('etag') ?? path, path);
  });
  // As the console does, it asks once for each ETag.
  const refresh = await cost(async () => {
    await ask('channels');
    for (const [etag, path] of etags) await ask(path, { etag });
  });
  let etag = '';
  const askNeeds = async () => {
    etag = (await ask('needs', { etag })).headers.get('etag') ?? '';
  };
  const needs = { first: await cost(askNeeds), again: await cost(askNeeds) };
  const forecast = await cost(() => ask('forecast?channel=c0'));
  return { add, calendar, needs, refresh, forecast };
}
