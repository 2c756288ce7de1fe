import { hash as cryptoHash } from 'node:crypto';
import { type Content, type Item, isArticle } from '../items/item.ts';
import { nameOfImage, postsOf } from '../items/post.ts';
import { canonicalUrl } from '../text/canonical-url.ts';
import { findLinks } from '../text/links.ts';
import type { Instant } from '../time.ts';
import { type Topical, type Topics, topicKey } from './topics.ts';
import { fingerprintOf } from './wording/fingerprint.ts';

/** All that the gates compare. It keeps the title and tags, not the topic key, as the alias map may change. */
export interface Traits extends Topical {
  text: string;
  source?: string;
  /** The one link of a post that declares no source. Once it is published, that stands in for its source. */
  link?: string;
  covers?: string[];
  fingerprint: string;
}

/** What is remembered of something published. It is small, so that thousands come in one read. */
export interface Piece extends Omit<Traits, 'link'> {
  id: string;
  at: Instant;
}

const hash = (text: string): string => cryptoHash('sha256', text, 'base64url').slice(0, 16);

const materialKey = (urlOrName: string): string => hash(canonicalUrl(urlOrName));

/** A post's tags are not what it is about, so only an article gets its key from the alias map. */
const topicalOf = (content: Content): Topical => {
  const { topic, title, tags } = content;
  return isArticle(content) ? { topic, title, tags } : { topic };
};

export const topicKeyOf = (content: Content, topics: Topics) => topicKey(topicalOf(content), topics);

/** A thread is compared as a whole, and a post with no words by what it shows. */
const wordsOf = (content: Content): string =>
  postsOf(content)
    .map(({ text, images = [], quote }) => text.trim() || hash([quote, ...images.map(nameOfImage)].join()))
    .join('\n');

function soleLink(text: string): string | undefined {
  const [first, second] = findLinks(text);
  return first && !second ? materialKey(first.url) : undefined;
}

const known = new WeakMap<Content, Traits>();

export function traitsOf(content: Content): Traits {
  const memo = known.get(content);
  if (memo) return memo;
  const { title = '', summary = '', source, covers } = content;
  const text = wordsOf(content);
  const traits = {
    text: hash(text.normalize('NFC').toLowerCase().replace(/\s+/g, ' ').trim()),
    source: source && materialKey(source.url),
    link: source || isArticle(content) ? undefined : soleLink(text),
    covers: covers?.map(materialKey),
    ...topicalOf(content),
    fingerprint: fingerprintOf(isArticle(content) && title + summary ? `${title}\n${summary}` : text),
  };
  known.set(content, traits);
  return traits;
}

export function pieceOf({ id, content }: Item, at: Instant): Piece {
  const { link, ...traits } = traitsOf(content);
  return { id, at, ...traits, source: traits.source ?? link };
}

export const materialOf = ({ source, covers = [] }: Traits): string[] =>
  source ? [source, ...covers] : covers;

// A lookup key is a trait in a form that the store can find in one read.

/** What makes two pieces siblings for certain: a topic key, or source material. */
export function siblingKeys(content: Content, topics: Topics): string[] {
  const key = topicKeyOf(content, topics);
  const material = [content.source?.url ?? [], content.covers ?? []].flat().map(materialKey);
  return [...new Set(material.map((each) => `material:${each}`)), ...(key ? [`topic:${hash(key)}`] : [])];
}

/** The keys by which a queued item should be found when a sibling goes out. */
export const hintKeys = (content: Content, topics: Topics): string[] =>
  content.allowRepeat ? [] : siblingKeys(content, topics);

export function lookupKeys(content: Content, topics: Topics): string[] {
  const { text, link, source = link } = traitsOf(content);
  const ofSource = source ? [`source:${source}`, `material:${source}`] : [];
  return [...new Set([`text:${text}`, ...ofSource, ...siblingKeys(content, topics)])];
}
