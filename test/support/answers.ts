import { isDeepStrictEqual } from 'node:util';
import { expect } from 'vitest';
import * as z from 'zod';

/** No face gives out a sentence's `parts`. */
const asJson = (value) =>
  JSON.parse(JSON.stringify(value, (key, part) => (key === 'parts' ? undefined : part)));

/** Calls an operation, and fails if its answer breaks its output schema, or has a field that the schema lacks. */
export async function callChecked(operation, runtime, input) {
  const answer = await operation(runtime, input);
  const { name, output } = operation.definition;
  const sent = asJson(answer);
  // Parsing drops what the schema does not know.
  const described = asJson(z.object(output).parse(sent));
  if (!isDeepStrictEqual(sent, described)) expect(sent, `The answer of ${name}`).toEqual(described);
  return answer;
}
