import * as z from 'zod';
import { type Image, REPLIERS, SELF_LABELS, VISIBILITIES } from '../domain/items/post.ts';
import { isWebUrl } from '../domain/text/canonical-url.ts';
import { listOf, nested, optional, textSchema } from './fields.ts';

/** Only a bound on the work. How many a post may have is for its destination's rules to say. */
const MAX_IMAGES = 20;
const MAX_LANGS = 3;
const MAX_REPLY_RULES = 5;
export const MAX_FOLLOW_UPS = 24;

export const IMAGE_HASH = /^[0-9a-f]{64}$/;

const byComma = (text: string) => text.split(',');
const word = z.string('must be text.').trim();

const image = z.preprocess(
  (value) => (typeof value === 'string' ? { [isWebUrl(value) ? 'url' : 'path']: value } : value),
  nested({
    path: optional(word).describe('Only on the command line.'),
    url: optional(word.refine(isWebUrl, 'must begin with https:// or http://.')).describe(
      'Where to fetch it from. Give this or "hash".',
    ),
    hash: optional(word.regex(IMAGE_HASH, 'must be the hash that an upload returned.')).describe(
      'From an upload.',
    ),
    alt: z
      .string('must be text.')
      .max(2000, 'is over 2,000 characters.')
      .default('')
      .describe('What it shows, for those who cannot see it.'),
  })
    .refine(
      ({ path, url, hash }) => [path, url, hash].filter(Boolean).length === 1,
      'needs either "path" or "url".',
    )
    .transform((fields) => JSON.parse(JSON.stringify(fields)) as Image),
);

const POST_ADDRESS =
  /^(at:\/\/[^/\s]+\/app\.bsky\.feed\.post|https:\/\/bsky\.app\/profile\/[^/\s]+\/post)\/[\w.~-]+\/?(\?\S*)?$/;

export const postShape = {
  text: textSchema.describe(
    "A post within its channel's limit, or an article's body. A link needs its scheme.",
  ),
  images: listOf(image, MAX_IMAGES, (text) => [text]),
  card: optional(
    z.union([z.boolean(), word.refine(isWebUrl)], 'must be false, or the URL to show as a card.'),
  ).describe('The URL to show as a card, or false for none. By default, the source or the first link.'),
  quote: optional(
    word.regex(POST_ADDRESS, "must be a post's address: at://... or https://bsky.app/profile/.../post/..."),
  ).describe('The at:// or bsky.app address of a post to quote.'),
};

const followUp = z.preprocess(
  (value) => (typeof value === 'string' ? { text: value } : value),
  nested({ ...postShape, text: postShape.text.default('') }),
);

const languageSchema = word
  .regex(/^[a-z]{2,3}(-[a-z0-9]{1,8})*$/i, 'must be a language tag such as "en" or "pt-BR".')
  .transform((tag) => tag.replace(/^[a-z]+/i, (language) => language.toLowerCase()));

export const languagesSchema = listOf(languageSchema, MAX_LANGS, byComma);

const WHO = `must be "everyone", "nobody", or a list of: ${REPLIERS.join(', ')}, or a list's at:// address.`;

function asReplyRules(value: unknown): unknown {
  if (typeof value === 'boolean') return [value ? 'everyone' : 'nobody'];
  return typeof value === 'string' ? byComma(value) : value;
}

const replyRule = word.transform((who) => (who.startsWith('at://') ? who : who.toLowerCase()));

const isReplyRule = (who: string): boolean =>
  REPLIERS.some((known) => known === who) || /^at:\/\/did:\S+\/app\.bsky\.graph\.list\/\S+$/.test(who);

const replies = z
  .preprocess(
    asReplyRules,
    z.array(replyRule, WHO).max(MAX_REPLY_RULES, `may have at most ${MAX_REPLY_RULES} entries.`),
  )
  .transform((rules) => {
    if (rules.join() === 'everyone') return undefined;
    return rules.join() === 'nobody' ? [] : rules;
  })
  .refine((rules = []) => rules.every(isReplyRule), WHO);

const inLowerCase = (value: unknown) => (typeof value === 'string' ? value.trim().toLowerCase() : value);

const label = z.preprocess(
  inLowerCase,
  z.enum(
    SELF_LABELS,
    `must be one of Bluesky's content warnings: ${SELF_LABELS.join(', ')}. Give one in your own words as "spoiler".`,
  ),
);

export const postOptionsShape = {
  thread: listOf(followUp, MAX_FOLLOW_UPS, (text) => [text]).describe('The posts that follow the first.'),
  langs: languagesSchema.describe('Language tags, such as "en".'),
  labels: listOf(label, SELF_LABELS.length, byComma).describe('Content warnings.'),
  replies: optional(replies).describe(
    `Who may reply: "everyone", "nobody", or any of ${REPLIERS.join(', ')}.`,
  ),
  spoiler: optional(word.max(1000, 'is over 1,000 characters.').pipe(textSchema))
    .transform((words) => words || undefined)
    .optional()
    .describe('A content warning in words, shown in place of the text until it is opened.'),
  visibility: optional(
    z.preprocess(inLowerCase, z.enum(VISIBILITIES, `must be one of: ${VISIBILITIES.join(', ')}.`)),
  ).describe("Who sees it, where the destination has a choice. By default, the channel's."),
};
