import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import * as z from 'zod';
import { MINUTE } from '../../src/domain/time.ts';
import type { Counts } from './journal.ts';
import { addCounts, describeCounts, describeHang } from './report.ts';
import { modeFor, SLOTS_PER_RUN } from './scenario.ts';
import type { Outcome } from './worker.ts';

process.env.AWS_EC2_METADATA_DISABLED = 'true';

const MOST_FAILURES = 10;
/** Far longer than any run takes. A loop that never waits is out of the timeline's sight, so only this ends it. */
const PATIENCE = 2 * MINUTE;

const whole = z.coerce.number().int().positive();
const text = { type: 'string' } as const;
const options = z
  .object({
    seed: whole.optional(),
    only: z.literal('mastodon').optional(),
    slots: whole.default(100_000),
    from: whole.default(1),
    workers: whole.default(availableParallelism()),
  })
  .parse(parseArgs({ options: { seed: text, only: text, slots: text, from: text, workers: text } }).values);

async function replay(seed: number): Promise<boolean> {
  const { simulate } = await import('./run.ts');
  const { log, violation } = await simulate(seed);
  console.log(log().join('\n'));
  return !violation;
}

// A run makes much short-lived garbage, and the default nursery would be swept many times in each.
const newWorker = () =>
  new Worker(new URL('./worker.ts', import.meta.url), { resourceLimits: { maxYoungGenerationSizeMb: 192 } });

/** Nothing, if the run hangs. */
async function outcomeOf(seed: number, worker: Worker): Promise<Outcome | undefined> {
  const signal = AbortSignal.timeout(PATIENCE);
  worker.postMessage(seed);
  try {
    return (await once(worker, 'message', { signal }))[0];
  } catch (error) {
    if (signal.aborted) return undefined;
    throw error;
  }
}

/** The seeds are fixed beforehand, so the figures do not depend on which worker took which. */
async function search(): Promise<boolean> {
  let last = options.from + Math.ceil(options.slots / SLOTS_PER_RUN) - 1;
  const started = performance.now();
  const counts: Counts = {};
  let next = options.from;
  let slots = 0;
  let failures = 0;

  // An interrupted search finishes the runs in hand, and reports how far it got.
  process.once('SIGINT', () => {
    last = next - 1;
  });

  async function work(): Promise<void> {
    let worker = newWorker();
    while (next <= last && failures < MOST_FAILURES) {
      const seed = next++;
      if (options.only && !modeFor(seed, 'first') && !modeFor(seed, 'second')) continue;
      const outcome = await outcomeOf(seed, worker);
      if (!outcome) {
        await worker.terminate();
        worker = newWorker();
      }
      addCounts(counts, outcome?.counts ?? {});
      slots += outcome?.slots ?? 0;
      const failure = outcome ? outcome.failure : describeHang(seed);
      if (failure) {
        failures++;
        console.log(`${failure}\n`);
      }
      if (seed % 500 === 0) console.error(`Seed ${seed} of ${last}`);
    }
    await worker.terminate();
  }
  await Promise.all(Array.from({ length: options.workers }, work));

  const seconds = Math.round((performance.now() - started) / 1000);
  const extent = `${slots.toLocaleString('en')} slots, seeds ${options.from} to ${next - 1}, ${seconds} s`;
  console.log(`${describeCounts(counts)}\n\n${extent}. Violations: ${failures}.`);
  return failures === 0;
}

process.exitCode = (await (options.seed ? replay(options.seed) : search())) ? 0 : 1;
