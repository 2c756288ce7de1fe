import { parentPort } from 'node:worker_threads';
import { describeFailure } from './report.ts';
import { type Run, simulate } from './run.ts';

export type Outcome = Pick<Run, 'slots' | 'counts'> & { failure?: string };

parentPort?.on('message', async (seed: number) => {
  const run = await simulate(seed);
  const failure = run.violation && describeFailure(run);
  parentPort?.postMessage({ slots: run.slots, counts: run.counts, failure } satisfies Outcome);
});
