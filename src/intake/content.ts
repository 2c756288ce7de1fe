import * as z from 'zod';
import type { Content } from '../domain/items/item.ts';
import { EVIDENCE_KINDS } from '../domain/items/source.ts';
import { localDate } from '../domain/schedule/local-time.ts';
import { rfc3339 } from '../domain/time.ts';
import { idSchema, listOf, nested, optional, timeSchema } from './fields.ts';
import { postOptionsShape, postShape } from './post-fields.ts';
import { readTime, type TimeContext } from './read-time.ts';

/** Each becomes a row in the same transaction as the publication. */
const MAX_COVERS = 10;

const words = (max: number) =>
  z
    .union([z.string(), z.number().transform(String)], 'must be text.')
    .refine((text) => text.length <= max, `must be at most ${max} characters long.`)
    .transform((text) => text.trim());

const optionalWords = (max: number) => optional(words(max)).transform((text) => text || undefined);

const sourceShape = {
  url: z.string('is missing. Give the address of the source.').trim().max(2000, 'is too long.'),
  publishedAt: timeSchema,
  evidence: optional(z.enum(EVIDENCE_KINDS, `must be one of: ${EVIDENCE_KINDS.join(', ')}.`)),
  evidenceNote: optionalWords(1000),
};

const source = z.preprocess(
  (value) => (typeof value === 'string' ? { url: value } : value),
  nested(sourceShape, { date: 'publishedAt', note: 'evidenceNote' }),
);

export const contentSchema = z.object({
  ...postShape,
  ...postOptionsShape,
  source: optional(source),
  title: optionalWords(500),
  summary: optionalWords(3000),
  tags: listOf(words(100), 50, (text) => text.split(',')),
  topic: optionalWords(200),
  covers: listOf(words(2000), MAX_COVERS, (text) => [text]),
  sequel_to: optional(idSchema),
  announces: optional(idSchema),
  relation: optionalWords(50),
  allowRepeat: optional(
    z
      .string('must be the reason, in words, for the record.')
      .trim()
      .min(1, 'must give a reason.')
      .max(500, 'is too long.'),
  ),
});

/** Settles what only the channel can: the zone of a source's date. */
export function readContent(
  content: z.output<typeof contentSchema>,
  context: TimeContext,
  complaints: string[],
): Content {
  const { source } = content;
  const time = readTime('source.publishedAt', source?.publishedAt, context, complaints);
  if (!source || !time) return content;
  const publishedAt = time.hasTime ? rfc3339(time.at) : localDate(time.at, context.timezone);
  return { ...content, source: { ...source, publishedAt } };
}
