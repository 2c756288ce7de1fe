import type { Counts } from './journal.ts';
import type { Run } from './run.ts';
import { FAULTS } from './weather.ts';

const LINES_SHOWN = 60;

export function addCounts(total: Counts, more: Counts): void {
  for (const [name, count] of Object.entries(more)) total[name] = (total[name] ?? 0) + count;
}

/** A fault that never struck is listed with a zero, so that a run that exercises nothing shows it. */
export function describeCounts(counts: Counts): string {
  const all = { ...Object.fromEntries(FAULTS.map((fault) => [`faults: ${fault}`, 0])), ...counts };
  const groups = new Map<string, string[]>();
  for (const key of Object.keys(all).sort()) {
    const [group = '', name] = key.split(': ');
    groups.set(group, [
      ...(groups.get(group) ?? []),
      `${all[key]?.toLocaleString('en').padStart(11)}  ${name}`,
    ]);
  }
  return [...groups].map(([group, lines]) => [group, ...lines].join('\n')).join('\n\n');
}

const howToReplay = (seed: number) => `Replay it, with its whole log: npm run simulate -- --seed ${seed}`;

export const describeFailure = ({ seed, violation, log }: Run): string =>
  [
    ...log().slice(-LINES_SHOWN),
    '',
    `Seed ${seed} breaks ${violation?.guarantee}: ${violation?.message}`,
    howToReplay(seed),
  ].join('\n');

export const describeHang = (seed: number): string => `Seed ${seed} hangs.\n${howToReplay(seed)}`;
