import { hash as cryptoHash } from 'node:crypto';
import { headlineOf, shortened } from '../items/headline.ts';
import { type Content, type Item, isArticle, isPending } from '../items/item.ts';
import { nameOfImage, postsOf } from '../items/post.ts';
import { referredId } from '../items/reference.ts';
import { picturesOf } from '../items/video.ts';
import { remembered } from '../remembered.ts';
import type { Channel } from '../schedule/channel.ts';
import { canonicalSource } from '../text/canonical-url.ts';
import { findLinks } from '../text/links.ts';
import { normalized } from '../text/normalized.ts';
import type { Instant } from '../time.ts';
import type { Topical } from './topics.ts';
import { TRAITS_VERSION } from './version.ts';
import { fingerprintOf } from './wording/fingerprint.ts';

/** All that the gates compare. It keeps the title and tags, not the topic key, as the alias map may change. */
export interface Traits extends Topical {
  /** Equal for the same words with the same pictures. */
  text: string;
  source?: string;
  /** The one link of a post that declares no source. Once it is published, that stands in for its source. */
  link?: string;
  covers?: string[];
  series?: string;
  /** The id of the piece that it is a sequel or a reply to. */
  follows?: string;
  fingerprint: string;
  /** The start of its text, to quote where it has no title. */
  excerpt?: string;
}

/** What is remembered of something published. It is small, so that thousands come in one read. */
export interface Piece extends Omit<Traits, 'link'> {
  id: string;
  at: Instant;
  /** Of a later occurrence: the id of the first. Occurrences are no repeats of each other. */
  origin?: string;
  /** Set by the planner, on a piece that has gone out only in its plan. */
  expected?: true;
}

/** Only what a channel sends is compared. */
export type Sender = Pick<Channel, 'rules'>;

const EXCERPT_LENGTH = 60;

export const shortHash = (text: string): string => cryptoHash('sha256', text, 'base64url').slice(0, 16);

export const materialKey = (urlOrName: string): string => shortHash(canonicalSource(urlOrName));

/** Equal for texts that differ only in letter case and spacing. */
export const textKey = (text: string): string =>
  shortHash(normalized(text, 'NFC').toLowerCase().replace(/\s+/g, ' ').trim());

export const goesOutAsArticle = (content: Content, { rules }: Sender): boolean =>
  isArticle(content) && rules.fields.title === 'sends';

/** A post's tags are not what it is about, so only an article gets its key from the alias map. */
export const topicalOf = (content: Content, channel: Sender): Topical => {
  const { topic, title, tags } = content;
  return goesOutAsArticle(content, channel) ? { topic, title, tags } : { topic };
};

/** An image or a video is known by its bytes, whatever its file is called. */
const mediaOf = (
  { content, images: copies }: Pick<Item, 'content' | 'images'>,
  { rules }: Sender,
): string[] =>
  postsOf(content).flatMap(({ quote, card, ...post }) => [
    ...(rules.fields.images === 'sends' ? picturesOf(post).map(nameOfImage) : []).map(
      (name) => copies?.[name]?.original ?? name,
    ),
    ...(rules.fields.quote === 'sends' && quote ? [quote] : []),
    ...(rules.fields.card === 'sends' && typeof card === 'string' && !content.text.includes(card)
      ? [card]
      : []),
  ]);

/** The same words under another post are another reply, and all that a repost says is which post it is of. */
const aboutOf = ({ replyTo, repost }: Content): string[] =>
  repost ? [`repost ${repost}`] : replyTo ? [`reply ${replyTo}`] : [];

function soleLink(text: string): string | undefined {
  const [first, second] = findLinks(text);
  return first && !second ? materialKey(first.url) : undefined;
}

/** Traits as an unsent item stores them. */
export interface StoredTraits extends Traits {
  /** A checksum of all that they were worked out from. Once any of that changes, they count for nothing. */
  of: string;
}

type Subject = Pick<Item, 'content' | 'dating' | 'images' | 'traits'>;

/** The material that an item draws on beside its source. */
export function coveredBy({
  content: { covers },
  dating,
}: Pick<Item, 'content' | 'dating'>): string[] | undefined {
  return dating?.kind === 'dated' && dating.article ? [...(covers ?? []), dating.article] : covers;
}

/** The optional fields that count only where the destination sends them. */
const COMPARED = ['title', 'images', 'quote', 'card'] as const;

const known = new WeakMap<
  Content,
  { traits: StoredTraits; rules: Sender['rules'] } & Pick<Item, 'images' | 'dating'>
>();

/** A rule stores no traits, and each plan asks for those of its occurrences again. */
const workedOut = remembered<string, StoredTraits>(200);

export function traitsOf(item: Subject, channel: Sender): StoredTraits {
  const { content, images, dating } = item;
  const { rules } = channel;
  const memo = known.get(content);
  if (memo && memo.images === images && memo.dating === dating && memo.rules === rules) return memo.traits;
  const sent = COMPARED.filter((field) => rules.fields[field] === 'sends');
  const of = shortHash(JSON.stringify([TRAITS_VERSION, sent, content, images, coveredBy(item)]));
  const traits =
    item.traits?.of === of ? item.traits : workedOut(of, () => ({ ...workOutTraits(item, channel), of }));
  known.set(content, { traits, images, dating, rules });
  return traits;
}

/** The item as it is stored. Once it is out of the queue, its traits are no longer worth their room. */
export function withTraits(item: Item, channel: Sender): Item {
  const { traits: _, ...bare } = item;
  return isPending(item) ? { ...bare, traits: traitsOf(item, channel) } : bare;
}

function workOutTraits(item: Subject, channel: Sender): Traits {
  const { content } = item;
  const { title = '', summary = '', source, series, sequel_to } = content;
  const article = goesOutAsArticle(content, channel);
  // A thread is compared as a whole.
  const text = postsOf(content)
    .map((post) => post.text)
    .join('\n');
  const media = [...mediaOf(item, channel), ...aboutOf(content)];
  const topical = topicalOf(content, channel);
  return {
    text: textKey([text, ...media.toSorted().map(shortHash)].join('\n')),
    source: source && materialKey(source.url),
    link: source || article ? undefined : soleLink(text),
    covers: coveredBy(item)?.map(materialKey),
    series: series && textKey(series),
    follows: sequel_to ?? referredId(content),
    ...topical,
    fingerprint: fingerprintOf({ text, heading: article ? `${title}\n${summary}`.trim() : '', media }),
    excerpt: topical.title ? undefined : excerptOf(headlineOf({ ...content, title: undefined })),
  };
}

const excerptOf = (text: string): string => shortened(text.trim(), EXCERPT_LENGTH).replace(/\s+/g, ' ');

export function pieceOf(item: Item, channel: Sender, at: Instant): Piece {
  const { link, of: _, ...traits } = traitsOf(item, channel);
  return {
    id: item.id,
    ...(item.origin && { origin: item.origin.id }),
    at,
    ...traits,
    source: traits.source ?? link,
  };
}
