import { table } from '../../src/faces/cli/render/table.ts';

/** By nearest rank, so every figure is one that was measured. */
export function summarise(samples: number[]) {
  const sorted = samples.toSorted((a, b) => a - b);
  const rank = (share: number) => sorted[Math.max(0, Math.ceil(share * sorted.length) - 1)] ?? Number.NaN;
  return { min: rank(0), median: rank(0.5), p95: rank(0.95), max: rank(1) };
}

export const printTable = (rows: Parameters<typeof table>[1]): void =>
  console.log(`\n${table(process.stdout, rows)}\n`);
