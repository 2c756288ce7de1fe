import { commandIn, PROBED, peakMegabytes } from './command.ts';
import { FIVE_A_DAY, jsonLines, madeUpPosts } from './stock.ts';

async function measure(rows: number) {
  const stock = jsonLines([...madeUpPosts(rows)].map((text) => ({ text })));
  const slotline = commandIn({ 'slotline.yaml': FIVE_A_DAY, 'stock.jsonl': stock }, PROBED);
  const start = performance.now();
  const { stdout, stderr } = await slotline('import', 'stock.jsonl');
  const seconds = (performance.now() - start) / 1000;
  if (!stdout.includes(`${rows} added`)) throw new Error(`Not every row was added: ${stdout.slice(-200)}`);
  const megabytes = peakMegabytes(stderr);
  console.log(`  ${rows.toLocaleString('en').padStart(7)} rows: ${seconds.toFixed(1)} s, ${megabytes} MB`);
}

/** The whole process, from an empty store, through every gate. */
export async function run(): Promise<void> {
  for (const rows of [10_000, 100_000]) await measure(rows);
}
