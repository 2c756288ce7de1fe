import * as z from 'zod';
import { type Finding, finding } from '../../domain/problems/finding.ts';
import { fieldAt, say } from '../../domain/problems/sentence.ts';
import { parseSlotId } from '../../domain/slot-run/slot.ts';
import { nearest, squash } from '../../domain/text/spelling.ts';

export interface Vocabulary {
  fields: readonly string[];
  /** Other names that mean exactly one of the fields. */
  synonyms?: Record<string, string>;
  /** Names that must not be passed over, though they are not understood, each with what to do about it. */
  traps?: [squashedName: RegExp, advice: string][];
}

export interface Named {
  values: Record<string, unknown>;
  problems: Finding[];
  unknown: string[];
}

export const unknownField = (name: string, advice = ''): Finding =>
  finding('unknown_field', `"${name}" is not a field. ${advice}`.trim(), { field: name });

/**
 * Gives a row's fields their proper names. `planned_for` is understood and `planedFor` is refused, since a
 * near miss that was ignored would send a post at the wrong time. A null counts as left out.
 */
export function fieldNamer({ fields, synonyms = {}, traps = [] }: Vocabulary): (row: object) => Named {
  const names = [...fields.map((field) => [field, field] as const), ...Object.entries(synonyms)];
  const known = new Map(names.map(([name, field]) => [squash(name), field]));
  const advice = new Map<string, string>();
  const adviceFor = (name: string) => {
    // Every row of a file has the same strangers, so each is looked into once.
    if (!advice.has(name)) {
      const meant = nearest(name, fields);
      const [, trapped] = traps.find(([pattern]) => pattern.test(name)) ?? [];
      advice.set(name, trapped ?? (meant ? `Did you mean "${meant}"?` : ''));
    }
    return advice.get(name);
  };

  return (row) => {
    const named: Named = { values: {}, problems: [], unknown: [] };
    for (const [name, value] of Object.entries(row)) {
      if (value === null || value === undefined) continue;
      const field = known.get(squash(name));
      if (field && field in named.values)
        named.problems.push(finding('field_twice', say`${fieldAt([field])} is given twice. Keep one.`));
      else if (field) named.values[field] = value;
      else if (value !== false && value !== '' && adviceFor(squash(name)))
        named.problems.push(unknownField(name, adviceFor(squash(name))));
      else named.unknown.push(name);
    }
    return named;
  };
}

/** A spreadsheet's empty cell arrives as an empty string, and YAML's as a null. */
export const optional = <T extends z.ZodType>(schema: T) =>
  z.preprocess((value) => (value === '' || value === null ? undefined : value), schema.optional()).optional();

export const word = z.string('must be text.').trim();

export const languageSchema = word
  .regex(/^[a-z]{2,3}(-[a-z0-9]{1,8})*$/i, 'must be a language tag such as "en" or "pt-BR".')
  .transform((tag) => tag.replace(/^[a-z]+/i, (language) => language.toLowerCase()));

/** An id may become a file's name, so it cannot leave its folder or hide in it. */
const SAFE_ID = /^(?![.\s])[^\p{Cc}\p{Cs}/\\]+(?<!\s)$/u;

/** A spreadsheet or YAML may have made a number of it. */
export const idSchema = z.preprocess(
  (value) => (Number.isSafeInteger(value) ? String(value) : value),
  z
    .string('must be text.')
    .refine(
      (id) => SAFE_ID.test(id),
      'must not be empty, start with a dot, start or end with a space, or hold a slash or a control character.',
    )
    .refine((id) => Buffer.byteLength(id) <= 200, 'must be at most 200 bytes long.')
    .refine((id) => !parseSlotId(id), "must not look like a slot's id."),
);

export const timeSchema = optional(z.string('must be a time in quotes, such as "2027-01-05 09:00".'));

export const complaintsOf = (error: z.ZodError | undefined): Finding[] =>
  error?.issues.map(({ path, message }) => finding('bad_value', say`${fieldAt(path)} ${message}`)) ?? [];

const MAX_TEXT_BYTES = 300_000;

export const textSchema = z
  .string({ error: ({ input }) => (input === undefined ? 'is missing.' : 'must be text in quotes.') })
  .refine((text) => Buffer.byteLength(JSON.stringify(text)) <= MAX_TEXT_BYTES, 'is over 300 kB. Shorten it.')
  .refine((text) => !/\p{Cs}/u.test(text), 'holds half of a character (a lone surrogate). Was it cut short?');

/** A list may also be written as one string, which `split` takes apart. An empty list is one left out. */
export const listOf = <T extends z.ZodType>(entry: T, max: number, split: (text: string) => string[]) =>
  optional(
    z.preprocess(
      (value) => (typeof value === 'string' ? split(value).filter((part) => part.trim()) : value),
      z.array(entry, 'must be a list.').max(max, `may have at most ${max} entries.`),
    ),
  )
    .transform((entries) => (entries?.length ? entries : undefined))
    .optional();

/** An object inside a row. Its names are as forgiving as a row's, but it has no room for strangers. */
export function nested<Shape extends z.ZodRawShape>(shape: Shape, synonyms?: Record<string, string>) {
  const fields = Object.keys(shape);
  const name = fieldNamer({ fields, synonyms });
  return z.preprocess(
    (value, context) => {
      if (typeof value !== 'object' || value === null) return value;
      const { values, problems, unknown } = name(value);
      const strangers = unknown.map(
        (stranger) => `"${stranger}" is not one of its fields: ${fields.join(', ')}.`,
      );
      for (const problem of [...problems.map(({ message }) => message), ...strangers])
        context.addIssue({ code: 'custom', message: `is wrong: ${problem}` });
      return values;
    },
    z.object(shape, `must be an object with: ${fields.join(', ')}.`),
  );
}

/** "aws.region: expected a region such as eu-west-2." */
export const describeIssue = ({ path, message }: z.core.$ZodIssue): string =>
  path.length > 0 ? `${path.join('.')}: ${message}` : message;
