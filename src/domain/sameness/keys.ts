import type { Content, Item } from '../items/item.ts';
import { coveredBy, materialKey, type Sender, shortHash, topicalOf, traitsOf } from './piece.ts';
import { type Topics, topicOf } from './topics.ts';
import { gistOf } from './wording/gist.ts';

// A lookup key is a trait in a form that the store can find in one read.

export const topicKeyOf = (content: Content, channel: Sender, topics: Topics): string | undefined =>
  topicOf(topicalOf(content, channel), topics)?.key;

/** What makes two pieces siblings whatever their words: a topic key, or source material. */
export function siblingKeys(item: Item, channel: Sender, topics: Topics): string[] {
  const { content } = item;
  const topic = topicOf(topicalOf(content, channel), topics);
  const material = [content.source?.url ?? [], coveredBy(item) ?? []].flat().map(materialKey);
  const ofTopic = topic?.firm ? [`topic:${shortHash(topic.key)}`] : [];
  return [...new Set(material.map((each) => `material:${each}`)), ...ofTopic];
}

/**
 * The keys by which a queued item should be found when a sibling goes out. An item that expects to have siblings
 * has none, and is judged at its own turn.
 */
export function hintKeys(item: Item, channel: Sender, topics: Topics): string[] {
  const { allowRepeat, series, sequel_to, evergreen, repeat } = item.content;
  return allowRepeat || series || sequel_to || evergreen || repeat ? [] : siblingKeys(item, channel, topics);
}

export function lookupKeys(item: Item, channel: Sender, topics: Topics): string[] {
  const { text, link, source = link } = traitsOf(item, channel);
  const ofSource = source ? [`source:${source}`, `material:${source}`] : [];
  return [...new Set([`text:${text}`, ...ofSource, ...siblingKeys(item, channel, topics)])];
}

/** Those of the lookup keys under which the gates would find an earlier piece that keeps this item from going out. */
export function soughtKeys(item: Item, channel: Sender, topics: Topics): string[] {
  const { text, source } = traitsOf(item, channel);
  const keys = [
    `text:${text}`,
    ...(source ? [`source:${source}`] : []),
    ...siblingKeys(item, channel, topics),
  ];
  return item.content.allowRepeat ? [] : keys;
}

/**
 * A twin is a queued item with the same text, wording, topic or source. `own` are the keys by which this item is
 * found as one, wherever it stands in the queue, and `sought` those by which it finds its own.
 */
export function twinKeys(item: Item, channel: Sender, topics: Topics): Record<'own' | 'sought', string[]> {
  const { text, fingerprint, link } = traitsOf(item, channel);
  const keys = [`text:${text}`, `gist:${gistOf(fingerprint)}`, ...siblingKeys(item, channel, topics)];
  const named = (some: string[]) => [...new Set(some)].map((key) => `twin:${key}`);
  return {
    own: named(link ? [...keys, `material:${link}`] : keys),
    sought: item.content.allowRepeat ? [] : named(keys),
  };
}
