import { readFileSync } from 'node:fs';
import validate from 'asl-validator';
import { expect, test } from 'vitest';
import { SLOT_STATES } from '../../src/domain/slot-run/slot.ts';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const source = read('statemachines/slot.asl.json');

test('the definition is valid once its functions are filled in', () => {
  const filled = source.replace(/\$\{(\w+)\}/g, 'arn:aws:lambda:us-east-1:123456789012:function:$1');
  const { isValid, errors } = validate(JSON.parse(filled));
  expect({ isValid, errors }).toEqual({ isValid: true, errors: [] });
});

test('whatever a step names as next, a rule leads to the state of that name', () => {
  // A type leaves nothing to import, so its members are read from its declaration.
  const [, excluded, others] = /next: Exclude<SlotState, ([^>]+)>([^;]*);/.exec(
    read('src/steps/next-step.ts'),
  );
  const literals = (union) => union.match(/(?<=')\w+(?=')/g);
  const names = [...SLOT_STATES.filter((state) => !literals(excluded).includes(state)), ...literals(others)];

  const rules = JSON.parse(source).States.what_next.Choices;
  expect(new Set(rules)).toEqual(
    new Set(names.map((name) => ({ Variable: '$.next', StringEquals: name, Next: name }))),
  );
});
