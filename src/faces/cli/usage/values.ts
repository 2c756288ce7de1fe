import { InvalidArgumentError } from 'commander';
import { messageOf } from '../../../domain/errors.ts';
import type { Value } from './usage.ts';

/** `earlier` is what the same flag has given so far. */
type Reader = (value: string, earlier: unknown) => unknown;

const listed = (earlier: unknown): unknown[] => (Array.isArray(earlier) ? earlier : []);

export function readerOf(value: Value): Reader {
  if (typeof value === 'string') return READERS[value];
  if ('oneOf' in value) return (text) => choice(text, value.oneOf);
  return (text, earlier) => [
    ...listed(earlier),
    ...text.split(',').map((part) => choice(part, value.someOf)),
  ];
}

function choice(value: string, choices: readonly string[]): string {
  const chosen = choices.find((candidate) => candidate.toLowerCase() === value.trim().toLowerCase());
  if (!chosen) throw new InvalidArgumentError(`Choose from: ${choices.join(', ')}.`);
  return chosen;
}

export const READERS = {
  /** An unset shell variable must not pass for an option that was left out. */
  text(value) {
    if (value.trim() === '') throw new InvalidArgumentError('It is empty.');
    return value;
  },
  number(value) {
    if (!/^-?\d+(\.\d+)?$/.test(value)) throw new InvalidArgumentError('Give a number.');
    return Number(value);
  },
  port(value) {
    if (/^\d{1,5}$/.test(value) && Number(value) <= 65_535) return Number(value);
    throw new InvalidArgumentError('Give a number from 0 to 65535.');
  },
  object(value) {
    try {
      const parsed: unknown = JSON.parse(value);
      if (parsed?.constructor === Object) return parsed;
    } catch (error) {
      throw new InvalidArgumentError(`It is not JSON: ${messageOf(error)}.`);
    }
    throw new InvalidArgumentError('Give a JSON object, such as {"text": "Hello"}.');
  },
  /** Given twice, it is a list with commas, so that the first is never dropped in silence. */
  joined: (value, earlier): string => [earlier, READERS.text(value)].filter(Boolean).join(),
  repeated: (value, earlier) => [...listed(earlier), value],
} satisfies Record<Extract<Value, string>, Reader>;
