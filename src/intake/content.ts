import * as z from 'zod';
import type { Content } from '../domain/items/item.ts';
import { RELATIONS } from '../domain/items/relations.ts';
import { EVIDENCE_KINDS } from '../domain/items/source.ts';
import type { Finding } from '../domain/problems/finding.ts';
import { MAX_CATEGORY_LENGTH } from '../domain/schedule/categories.ts';
import { localDate } from '../domain/schedule/local-time.ts';
import { rfc3339 } from '../domain/time.ts';
import { idSchema, listOf, nested, optional, timeSchema } from './fields/common.ts';
import { postOptionsShape, postShape } from './fields/post.ts';
import { readTiming, timingShape } from './fields/timing.ts';
import { readTime, type TimeContext } from './read-time.ts';

/** Each becomes a row in the same transaction as the publication. */
const MAX_COVERS = 10;

const words = (max: number) =>
  z.preprocess(
    (value) => (typeof value === 'number' ? String(value) : value),
    z
      .string('must be text.')
      .refine((text) => text.length <= max, `must be at most ${max} characters long.`)
      .trim(),
  );

const optionalWords = (max: number) =>
  optional(words(max))
    .transform((text) => text || undefined)
    .optional();

const sourceShape = {
  url: z
    .string('is missing. Give the address of the source.')
    .trim()
    .max(2000, 'is too long.')
    .describe("The source's address. A post's text must hold it too."),
  publishedAt: timeSchema.describe('When the source itself was published.'),
  evidence: optional(z.enum(EVIDENCE_KINDS, `must be one of: ${EVIDENCE_KINDS.join(', ')}.`)).describe(
    'Where the date is from. All but "manual" are looked up again.',
  ),
  evidenceNote: optionalWords(1000).describe('With "manual": where the date was seen.'),
};

export const sourceSchema = z.preprocess(
  (value) => (typeof value === 'string' ? { url: value } : value),
  nested(sourceShape, { date: 'publishedAt', note: 'evidenceNote' }),
);

/**
 * What an item says. An entry here is all that a field needs: it is read from rows and from a sheet's column of its
 * name, can be edited, is shown in answers, and is described to programs and agents.
 */
export const contentSchema = z.object({
  ...postShape,
  ...postOptionsShape,
  source: optional(sourceSchema).meta({
    description: 'Makes the item timely: it must go out while its source is fresh.',
    // The evidence gate asks for it, and not this schema, since history needs none.
    required: ['url', 'evidence'],
  }),
  category: optionalWords(MAX_CATEGORY_LENGTH).describe(
    'If the channel has slots of this category, it goes only in those. A pin ignores it.',
  ),
  ...timingShape,
  title: optionalWords(500).describe('Makes the item an article.'),
  summary: optionalWords(3000).describe("An article's summary."),
  tags: listOf(words(100), 50, (text) => text.split(',')).describe("An article's tags."),
  topic: optionalWords(200).describe(
    'Items with one topic are siblings, and only the first goes out unless the next is a sequel.',
  ),
  covers: listOf(words(2000), MAX_COVERS, (text) => [text]).describe(
    'Source material with no freshness limit: URLs or names.',
  ),
  series: optionalWords(200).describe(
    'A name. Its instalments may look alike and share a topic or a source, so long as each says something new.',
  ),
  sequel_to: optional(idSchema).describe('The id of the sibling that this follows up.'),
  announces: optional(idSchema).describe('The id of an article, in any channel, that must go out first.'),
  relation: optionalWords(50).describe(`With "sequel_to", one of: ${RELATIONS.join(', ')}.`),
  allowRepeat: optional(
    z
      .string('must be the reason, in words, for the record.')
      .trim()
      .min(1, 'must give a reason.')
      .max(500, 'is too long.'),
  ).describe('The reason for waiving the duplicate and citation checks. It goes on the record.'),
} satisfies Record<Exclude<keyof Content, 'markdown'>, z.ZodType>);

/** Settles what only the channel can: the zone of each time. */
export function readContent(
  content: z.output<typeof contentSchema>,
  context: TimeContext,
  complaints: Finding[],
): Content {
  const { source } = content;
  const time = readTime('source.publishedAt', source?.publishedAt, context, complaints);
  const publishedAt = time && (time.hasTime ? rfc3339(time.at) : localDate(time.at, context.timezone));
  return {
    ...content,
    ...(source && publishedAt && { source: { ...source, publishedAt } }),
    ...readTiming(content, context, complaints),
  };
}
