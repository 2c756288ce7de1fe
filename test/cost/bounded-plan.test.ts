import { test } from 'vitest';
import { expectSameAsWhole } from './bounded-plan.ts';

// More seeds are in test/slow.
test.each([0, 1, 2])(
  'the front of a long queue gives the verdicts and times of the whole (seed %i)',
  (seed) => expectSameAsWhole(seed),
);
