import { test } from 'vitest';
import { expectSameAsWhole } from '../cost/bounded-plan.ts';

const seeds = Array.from({ length: Number(process.env.PLAN_SEEDS ?? 48) }, (_, index) => index);

test.each(seeds)('the front of a long queue gives the verdicts and times of the whole (seed %i)', (seed) =>
  expectSameAsWhole(seed),
);
