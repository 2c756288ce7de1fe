import { availableParallelism, constants, cpus, loadavg, totalmem } from 'node:os';
import { messageOf } from '../../src/domain/errors.ts';

/** Each is loaded only to be run, so that one's imports never weigh on another's figures. */
const BENCHMARKS = new Map<string, () => Promise<{ run(): Promise<void> }>>([
  ['pg-boss', () => import('./pg-boss.ts')],
  ['burst', () => import('./burst.ts')],
  ['store-requests', () => import('./store-requests.ts')],
  ['channels', () => import('./channels.ts')],
  ['commands', () => import('./commands.ts')],
  ['sizes:reads', () => import('./sizes/reads.ts')],
  ['sizes:processes', () => import('./sizes/processes.ts')],
  ['sizes:warm', () => import('./sizes/warm.ts')],
  ['sizes:at-once', () => import('./sizes/at-once.ts')],
  ['console', () => import('./console.ts')],
  ['import', () => import('./import.ts')],
  ['video', () => import('./video.ts')],
  ['aws-cost', () => import('./aws-cost.ts')],
]);

// Benchmarks clean up in exit listeners, which a signal's default action would skip.
for (const signal of ['SIGINT', 'SIGTERM'] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

const named = process.argv.slice(2);
/** `sizes` stands for all of its parts. */
const covers = (asked: string, name: string) => name === asked || name.startsWith(`${asked}:`);
const unknown = named.find((asked) => ![...BENCHMARKS.keys()].some((name) => covers(asked, name)));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${[...BENCHMARKS.keys()].join(', ')}.`);
  process.exit(2);
}

const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(`${cpus()[0]?.model.trim() ?? 'Unknown processor'}, ${availableParallelism()} cores, ${memory}`);
console.log(
  `Node ${process.version} on ${process.platform} ${process.arch}, load ${loadavg()[0]?.toFixed(2)}`,
);

for (const [name, load] of BENCHMARKS) {
  if (named.length > 0 && !named.some((asked) => covers(asked, name))) continue;
  console.log(`\n${name}`);
  try {
    await (await load()).run();
  } catch (error) {
    console.error(`${name} failed. ${messageOf(error)}`);
    process.exit(1);
  }
}
