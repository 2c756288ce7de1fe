import type { Content } from '../items/item.ts';
import { type Post, postsOf } from '../items/post.ts';
import { type Finding, finding } from '../problems/finding.ts';
import { field, say, sayAll } from '../problems/sentence.ts';
import { fitsInPost, MAX_POST_BYTES, MAX_POST_GRAPHEMES, postLength } from '../text/rich-text.ts';
import { type Gate, refuse } from './gate.ts';

const count = (value: number): string => value.toLocaleString('en');

const BLUESKY_ONLY = ['images', 'thread', 'quote'] satisfies (keyof Content)[];

/** Refuses what the destination would, and what it would drop. */
export const length: Gate = {
  name: 'length',
  title: 'too long or empty',
  check({ content }, { channel: { name, destination } }) {
    if (destination.type !== 'bluesky') {
      const extra = BLUESKY_ONLY.find((each) => content[each]);
      if (extra)
        return refuse(
          'not_supported',
          say`Only Bluesky takes ${field(extra)}, and channel ${name} publishes elsewhere.`,
        );
      return content.text.trim() === ''
        ? refuse('empty', 'The text is empty. Write something to publish.', { field: 'text' })
        : undefined;
    }
    if (content.markdown)
      return refuse(
        'not_supported',
        `It is an article, and channel ${name} posts to Bluesky. Name another channel.`,
      );
    const faults = postsOf(content).flatMap(
      (post, index) => faultOf(post, content.thread ? `Post ${index + 1} of the thread` : 'The text') ?? [],
    );
    const [first] = faults;
    return first && refuse(first.code, sayAll(faults), { field: first.field });
  },
};

function faultOf({ text, images, quote, card }: Post, subject: string): Finding | undefined {
  if (text.trim() === '' && !images && !quote)
    return finding('empty', `${subject} is empty. Write something to publish.`, { field: 'text' });
  if (images && typeof card === 'string') {
    const words = say`${subject} has both images and a card, and a post shows only one. Remove ${field('card')}.`;
    return finding('images_and_card', words);
  }
  if (fitsInPost(text)) return undefined;
  const { graphemes, bytes } = postLength(text);
  const [size, limit, unit] =
    graphemes > MAX_POST_GRAPHEMES
      ? [graphemes, MAX_POST_GRAPHEMES, 'graphemes']
      : [bytes, MAX_POST_BYTES, 'bytes'];
  const words = `${subject} is ${count(size)} ${unit} long, and Bluesky takes ${count(limit)}. Cut ${count(size - limit)}.`;
  return finding('too_long', words, { field: 'text' });
}
