import * as z from 'zod';
import { REPLIERS, SELF_LABELS } from '../../domain/items/post.ts';
import { EVIDENCE_KINDS } from '../../domain/items/source.ts';
import type { contentSchema } from '../../intake/content.ts';
import type { Row } from '../../intake/row.ts';

// These describe a row and never check one. Intake does that, and its own schema is too forgiving to be read.
// `satisfies` keeps the two to the same fields.

const words = (description: string) => z.string().optional().describe(description);
const list = (description: string) => z.array(z.string()).optional().describe(description);

const image = z.object({
  url: words('Where to fetch it from. Give this or "hash".'),
  hash: words('The hash that an upload returned.'),
  alt: words('What it shows, for those who cannot see it.'),
});

const postShape = {
  text: z.string().describe("A post of up to 300 graphemes, or an article's body. A link needs its scheme."),
  images: z.array(image).max(4).optional(),
  card: z
    .union([z.boolean(), z.string()])
    .optional()
    .describe('The URL to show as a card, or false for none. By default, the source or the first link.'),
  quote: words('The at:// or bsky.app address of a post to quote.'),
};

const source = z.object({
  url: z.string().describe("The source's address. A post's text must hold it too."),
  publishedAt: words('When the source itself was published.'),
  evidence: z.enum(EVIDENCE_KINDS).describe('Where the date is from. All but "manual" are looked up again.'),
  evidenceNote: words('With "manual": where the date was seen.'),
});

const contentShape = {
  ...postShape,
  source: source.optional().describe('Makes the item timely: it must go out while its source is fresh.'),
  thread: z.array(z.object(postShape)).optional().describe('The posts that follow the first.'),
  langs: list('Up to three language tags, such as "en".'),
  labels: z.array(z.enum(SELF_LABELS)).optional().describe('Content warnings.'),
  replies: list(`Who may reply: "everyone", "nobody", or any of ${REPLIERS.join(', ')}.`),
  title: words('Makes the item an article.'),
  summary: words("An article's summary."),
  tags: list("An article's tags."),
  topic: words('Items with one topic are siblings, and only the first goes out unless the next is a sequel.'),
  covers: list('Source material with no freshness limit: URLs or names.'),
  sequel_to: words('The id of the sibling that this follows up.'),
  relation: words('With "sequel_to": improvement, divergence or regression.'),
  announces: words('The id of an article, in any channel, that must go out first.'),
  allowRepeat: words('The reason for waiving the duplicate and citation checks. It goes on the record.'),
} satisfies Record<keyof typeof contentSchema.shape, z.ZodType>;

const rowShape = {
  id: words('By default it is derived from the content. A row that is in already is skipped.'),
  channel: words('It may be left out when there is one channel.'),
  ...contentShape,
  at: words("Pins it to this time, as in 2027-01-05T09:00. With no offset, it is in the channel's zone."),
  plannedFor: words('It goes out in the first free slot from this date or time on, which may be much later.'),
  reserve: z.boolean().optional().describe('It goes out only as a substitute.'),
  publishedAt: words('Makes the row history: remembered for the gates, and never sent.'),
  replaces: words('In a swap, the id of the queued item to replace.'),
} satisfies Record<keyof Row, z.ZodType>;

export const row = z.object(rowShape).describe('An item to publish. Only "text" is required.');

export const replacement = row.omit({ at: true, reserve: true, publishedAt: true });

export const immediateRow = replacement.omit({ plannedFor: true, replaces: true });

export const editedFields = z
  .object(Object.fromEntries(Object.entries(contentShape).map(([name, field]) => [name, field.nullable()])))
  .partial()
  .describe('The fields to change. Those left out stay as they are, and a null removes one.');
