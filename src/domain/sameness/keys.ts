import type { Content, Item } from '../items/item.ts';
import { materialKey, type Sender, shortHash, topicalOf, traitsOf } from './piece.ts';
import { type Topics, topicOf } from './topics.ts';

// A lookup key is a trait in a form that the store can find in one read.

export const topicKeyOf = (content: Content, channel: Sender, topics: Topics): string | undefined =>
  topicOf(topicalOf(content, channel), topics)?.key;

/** What makes two pieces siblings whatever their words: a topic key, or source material. */
export function siblingKeys(content: Content, channel: Sender, topics: Topics): string[] {
  const topic = topicOf(topicalOf(content, channel), topics);
  const material = [content.source?.url ?? [], content.covers ?? []].flat().map(materialKey);
  const ofTopic = topic?.firm ? [`topic:${shortHash(topic.key)}`] : [];
  return [...new Set(material.map((each) => `material:${each}`)), ...ofTopic];
}

/**
 * The keys by which a queued item should be found when a sibling goes out. An item that expects to have siblings
 * has none, and is judged at its own turn.
 */
export const hintKeys = (content: Content, channel: Sender, topics: Topics): string[] =>
  content.allowRepeat || content.series || content.sequel_to ? [] : siblingKeys(content, channel, topics);

export function lookupKeys(item: Item, channel: Sender, topics: Topics): string[] {
  const { text, link, source = link } = traitsOf(item, channel);
  const ofSource = source ? [`source:${source}`, `material:${source}`] : [];
  return [...new Set([`text:${text}`, ...ofSource, ...siblingKeys(item.content, channel, topics)])];
}
