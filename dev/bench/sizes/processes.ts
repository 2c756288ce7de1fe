import { processorMs } from '../command.ts';
import { printTable, summarise } from '../summary.ts';
import { operationOf, REQUESTS } from './requests.ts';
import { LARGE_STOCKS, stockNamed, stocksNamed } from './shapes.ts';
import { timed } from './timed.ts';

const RUNS = 7;

type Command = () => Promise<{ stderr: string }>;

/** Whole processes: each operation on a large stock over the same on a small one, and the two longest reports. */
export async function run(): Promise<void> {
  const stocks = await stocksNamed(['small', ...LARGE_STOCKS]);
  const rows = [];
  for (const [operation, request] of Object.entries(REQUESTS)) {
    const commands = stocks.map(
      ({ stock }): Command =>
        () =>
          stock.slotline(operationOf(operation), ...request(stock).args),
    );
    const [small, ...large] = await mediansOf(commands);
    if (!small) continue;
    const ratios = large.map(({ clock, processor }, index) => [
      LARGE_STOCKS[index],
      `${(clock / small.clock).toFixed(2)}x (${(processor / small.processor).toFixed(2)}x)`,
    ]);
    rows.push({
      'Whole process: clock (processor)': operation,
      small: `${small.clock} ms (${small.processor})`,
      ...Object.fromEntries(ratios),
    });
  }
  printTable(rows);

  const [open, many] = [await stockNamed('open'), await stockNamed('50 channels')];
  const reports: Record<string, Command> = {
    'queue as a table, large': () => open.slotline('queue', '--channel', 'c0'),
    'forecast over 50 small channels': () => many.slotline('forecast'),
  };
  const times = await mediansOf(Object.values(reports));
  printTable(Object.keys(reports).map((name, index) => ({ 'Whole process, ms': name, ...times[index] })));
}

/** The commands take turns, so that a busy moment weighs on all alike. */
async function mediansOf(commands: Command[]) {
  const runs = commands.map((start) => ({ start, clock: [] as number[], processor: [] as number[] }));
  for (let round = 0; round < RUNS; round++) {
    for (const { start, clock, processor } of runs) {
      const { ms, result } = await timed(start);
      clock.push(ms);
      processor.push(processorMs(result.stderr));
    }
  }
  return runs.map(({ clock, processor }) => ({
    clock: summarise(clock).median,
    processor: summarise(processor).median,
  }));
}
