import { messageOf } from '../../src/domain/errors.ts';
import { Skipped, type Stage, type Step } from './step.ts';

type Result = 'passed' | 'skipped' | 'FAILED' | 'not run';

/** Runs each group in turn, with its steps side by side, and prints a line for each. It gives whether none failed. */
export async function runSteps(
  groups: Step[][],
  stage: Stage,
  print: (line: string) => void,
): Promise<boolean> {
  const counts: Record<Result, number> = { passed: 0, skipped: 0, FAILED: 0, 'not run': 0 };
  let blocker: Step | undefined;

  async function attempt(step: Step): Promise<[Result, string]> {
    if (blocker) return ['not run', `It needs "${blocker.name}".`];
    try {
      return ['passed', await step.run(stage)];
    } catch (error) {
      if (step.essential) blocker = step;
      return [error instanceof Skipped ? 'skipped' : 'FAILED', messageOf(error)];
    }
  }

  async function report(step: Step): Promise<void> {
    const [result, detail] = await attempt(step);
    counts[result]++;
    print(`${result.padEnd(7)}  ${step.name.padEnd(12)}  ${detail}`);
  }

  for (const group of groups) await Promise.all(group.map(report));
  print(
    Object.entries(counts)
      .map(([result, count]) => `${count} ${result.toLowerCase()}`)
      .join(', '),
  );
  return counts.FAILED + counts['not run'] === 0;
}
