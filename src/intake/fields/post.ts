import * as z from 'zod';
import { isPostAddress } from '../../destinations/bluesky/addresses.ts';
import { REPLIERS, SELF_LABELS, VISIBILITIES } from '../../domain/items/post.ts';
import { isAddress } from '../../domain/items/reference.ts';
import { isWebUrl } from '../../domain/text/canonical-url.ts';
import { idSchema, languageSchema, listOf, nested, optional, textSchema, word } from './common.ts';
import { imageSchema, videoSchema } from './media.ts';

/** Only a bound on the work. How many a post may have is for its destination's rules to say. */
const MAX_IMAGES = 20;
const MAX_LANGS = 3;
const MAX_REPLY_RULES = 5;
export const MAX_FOLLOW_UPS = 24;

const byComma = (text: string) => text.split(',');

export const postShape = {
  text: textSchema.describe(
    "A post within its channel's limit, or an article's body. A link needs its scheme.",
  ),
  images: listOf(imageSchema, MAX_IMAGES, (text) => [text]),
  video: optional(videoSchema).describe('An MP4 or MOV file, in place of images.'),
  card: optional(
    z.union([z.boolean(), word.refine(isWebUrl)], 'must be false, or the URL to show as a card.'),
  ).describe('The URL to show as a card, or false for none. By default, the source or the first link.'),
  quote: optional(
    word.refine(isPostAddress, "must be a post's address: at://... or https://bsky.app/profile/.../post/..."),
  ).describe('The at:// or bsky.app address of a post to quote.'),
};

const followUp = z.preprocess(
  (value) => (typeof value === 'string' ? { text: value } : value),
  nested({ ...postShape, text: postShape.text.default('') }),
);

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

const reference = optional(
  z.preprocess(
    (value) => (Number.isSafeInteger(value) ? String(value) : value),
    word
      .max(2000, 'is too long.')
      .refine(
        (name) => isAddress(name) || idSchema.safeParse(name).success,
        "must be a post's address, or an item's id.",
      ),
  ),
);

export const postOptionsShape = {
  thread: listOf(followUp, MAX_FOLLOW_UPS, (text) => [text]).describe('The posts that follow the first.'),
  replyTo: reference.describe("A post's address, or the id of an item, which it then waits for."),
  repost: reference.describe('The same, to repost it. A repost has no text.'),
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
