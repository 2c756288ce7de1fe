import pMap from 'p-map';
import { MINUTE } from '../../../src/domain/time.ts';
import { processorMs } from '../command.ts';
import { printTable, summarise } from '../summary.ts';
import { readsOf } from './reads.ts';
import { REQUESTS } from './requests.ts';
import { httpServer, mcpServer } from './servers.ts';
import { freshPost, type Stock, stocked } from './stocks.ts';

const LARGE = { queued: 10_000, published: 5000 };
const SMALL = { queued: 100, published: 100 };
const RUNS = { process: 3, server: 7, toWarm: 2 };
const AT_ONCE = 20;

/** How the cost of an operation follows the size of the queue and the history. */
export async function run(): Promise<void> {
  const [small, open, labelled, pinned] = await Promise.all([
    stocked(SMALL),
    stocked(LARGE),
    stocked({ ...LARGE, timedBy: 'plannedFor' }),
    stocked({ ...LARGE, timedBy: 'at' }),
  ]);
  const [series, dense, many] = await Promise.all([
    stocked({ queued: 1000, published: 0, seriesOf: 10 }),
    stocked({ queued: 1000, published: 5000, publishedEvery: 30 * MINUTE }),
    stocked({ ...SMALL, channels: 50 }),
  ]);
  const large = { open, labelled, pinned };
  await reads({ small, ...large, 'dense history': dense, 'series of ten': series });
  await processes(small, large);
  await servers(large);
  printTable([
    { 'Whole process, ms': 'queue as a table, large', ...(await timeCommand(() => open.slotline('queue'))) },
    {
      'Whole process, ms': 'forecast over 50 small channels',
      ...(await timeCommand(() => many.slotline('forecast'))),
    },
  ]);
  await atOnce(open);
}

async function reads(stocks: Record<string, Stock>): Promise<void> {
  const rows = [];
  for (const [name, stock] of Object.entries(stocks)) {
    const { add, calendar, refresh, forecast } = await readsOf(stock);
    rows.push({
      'Read units': name,
      add: add.units,
      'first calendar': calendar.units,
      refresh: refresh.units,
      'requests for a forecast': forecast.requests,
    });
  }
  printTable(rows);
}

async function processes(small: Stock, large: Record<string, Stock>): Promise<void> {
  const rows = [];
  for (const [name, request] of Object.entries(REQUESTS)) {
    const time = (stock: Stock) => timeCommand(() => stock.slotline(name, ...request(stock).args));
    const base = await time(small);
    const row: Record<string, string> = {
      'Whole process (processor)': name,
      small: `${base.clock} ms (${base.processor})`,
    };
    for (const [kind, stock] of Object.entries(large)) {
      const { clock, processor } = await time(stock);
      row[kind] = `${(clock / base.clock).toFixed(2)}x (${(processor / base.processor).toFixed(2)}x)`;
    }
    rows.push(row);
  }
  printTable(rows);
}

async function servers(large: Record<string, Stock>): Promise<void> {
  const rows = Object.entries(REQUESTS).map(([name, request]) => ({
    name,
    request,
    cells: new Map<string, number>(),
  }));
  for (const [face, start] of Object.entries({ HTTP: httpServer, MCP: mcpServer })) {
    for (const [kind, stock] of Object.entries(large)) {
      const server = await start(stock);
      for (const { name, request, cells } of rows.filter(({ name }) => server.offers(name))) {
        const samples = [];
        for (let run = 0; run < RUNS.toWarm + RUNS.server; run++)
          samples.push((await timed(() => server.call(name, request(stock).input))).ms);
        cells.set(`${face} ${kind}`, summarise(samples.slice(RUNS.toWarm)).median);
      }
      await server.close();
    }
  }
  printTable(rows.map(({ name, cells }) => ({ 'Warm server, ms': name, ...Object.fromEntries(cells) })));
}

/** Processes share the cores, so their cost is their processor time. */
async function atOnce(stock: Stock): Promise<void> {
  const server = await httpServer(stock);
  const ways = {
    'processor time of processes': async () => processorMs((await stock.slotline('add', freshPost())).stderr),
    'clock time over HTTP': () => server.call('add', { rows: [{ text: freshPost() }] }),
  };
  await ways['clock time over HTTP']();
  const rows = [];
  for (const [name, add] of Object.entries(ways)) {
    const cost = async (concurrency: number) => {
      const { ms, result } = await timed(() =>
        pMap(Array(AT_ONCE), (): Promise<unknown> => add(), { concurrency }),
      );
      return result.reduce((sum: number, each) => sum + Number(each ?? 0), 0) || ms;
    };
    const [inRow, together] = [await cost(1), await cost(AT_ONCE)];
    rows.push({
      [`${AT_ONCE} adds, ms`]: name,
      'in a row': inRow,
      'at once': together,
      ratio: (together / inRow).toFixed(2),
    });
  }
  await server.close();
  printTable(rows);
}

async function timed<T>(run: () => Promise<T>) {
  const began = performance.now();
  const result = await run();
  return { result, ms: Math.round(performance.now() - began) };
}

async function timeCommand(start: () => Promise<{ stderr: string }>) {
  const runs = [];
  for (let run = 0; run < RUNS.process; run++) runs.push(await timed(start));
  return {
    clock: summarise(runs.map(({ ms }) => ms)).median,
    processor: summarise(runs.map(({ result }) => processorMs(result.stderr))).median,
  };
}
