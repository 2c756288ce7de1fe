import { commandIn, startNode } from './command.ts';
import { FIVE_A_DAY, jsonLines, madeUpPosts } from './stock.ts';
import { printTable, summarise } from './summary.ts';

const ITEMS = 10_000;
const DAYS = 30;
const RUNS = 11;

/** Whole processes, from their start to their exit. */
export async function run(): Promise<void> {
  const rows = [...madeUpPosts(ITEMS)].map((text, n) => ({ id: `item-${n}`, text }));
  const slotline = commandIn({ 'slotline.yaml': FIVE_A_DAY, 'stock.jsonl': jsonLines(rows) }, {});
  await slotline('import', 'stock.jsonl');

  const bare = await time(() => startNode(['--eval', ''], { env: {} }));
  const help = await time(() => slotline('--help'), checkHelp);
  const forecast = await time(() => slotline('forecast', '--days', String(DAYS)), checkForecast);
  const times = Object.entries({ 'Node alone': bare, '--help': help, [`forecast --days ${DAYS}`]: forecast });
  printTable(times.map(([name, { min, median, max }]) => ({ ms: name, min, median, max })));
}

async function time(start: () => Promise<{ stdout: string }>, check?: (stdout: string) => void) {
  const samples = [];
  for (let run = 0; run < RUNS; run++) {
    const began = performance.now();
    const { stdout } = await start();
    samples.push(Math.round(performance.now() - began));
    check?.(stdout);
  }
  return summarise(samples);
}

function checkHelp(stdout: string): void {
  if (!stdout.includes('forecast')) throw new Error(`The help lists no commands: ${stdout}`);
}

/** Five slots a day take the items in their order. A change of the clocks may add a slot, or take one. */
function checkForecast(stdout: string): void {
  const places = [...stdout.matchAll(/\bitem-(\d+)/g)].map(([, place]) => Number(place));
  if (Math.abs(places.length - 5 * DAYS) > 1 || places.some((place, index) => place !== index)) {
    throw new Error(`The forecast does not fill each slot in the queue's order: ${stdout.slice(0, 500)}`);
  }
}
