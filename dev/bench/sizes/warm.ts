import { printTable, summarise } from '../summary.ts';
import { operationOf, REQUESTS } from './requests.ts';
import { httpServer, mcpServer } from './server.ts';
import { LARGE_STOCKS, stocksNamed } from './shapes.ts';
import { timed } from './timed.ts';

const RUNS = { toWarm: 5, timed: 11 };

/** Each operation on a large stock, over HTTP and MCP, of a server that has answered it before. */
export async function run(): Promise<void> {
  const stocks = await stocksNamed(LARGE_STOCKS);
  const rows = Object.entries(REQUESTS).map(([operation, request]) => ({
    operation,
    request,
    cells: new Map<string, number>(),
  }));
  for (const [face, start] of Object.entries({ HTTP: httpServer, MCP: mcpServer })) {
    for (const { name, stock } of stocks) {
      const server = await start(stock);
      for (const { operation, request, cells } of rows.filter(({ operation }) =>
        server.offers(operationOf(operation)),
      )) {
        const samples = [];
        for (let run = 0; run < RUNS.toWarm + RUNS.timed; run++) {
          const { input } = request(stock);
          samples.push((await timed(() => server.call(operationOf(operation), input))).ms);
        }
        cells.set(`${face} ${name}`, summarise(samples.slice(RUNS.toWarm)).median);
      }
      await server.close();
    }
  }
  printTable(
    rows.map(({ operation, cells }) => ({ 'Warm server, ms': operation, ...Object.fromEntries(cells) })),
  );
}
