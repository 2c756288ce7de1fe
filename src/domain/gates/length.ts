import type { Content } from '../items/item.ts';
import { type Post, postsOf } from '../items/post.ts';
import { fitsInPost, MAX_POST_BYTES, MAX_POST_GRAPHEMES, postLength } from '../text/rich-text.ts';
import { type Gate, refuse } from './gate.ts';

const count = (value: number): string => value.toLocaleString('en');

const BLUESKY_ONLY = ['images', 'thread', 'quote'] satisfies (keyof Content)[];

/** Refuses what the destination would, and what it would drop. */
export const length: Gate = {
  name: 'length',
  check({ content }, { channel: { name, destination } }) {
    if (destination.type !== 'bluesky') {
      const field = BLUESKY_ONLY.find((field) => content[field]);
      if (field) return refuse(`Only Bluesky takes "${field}", and channel ${name} publishes elsewhere.`);
      return content.text.trim() === ''
        ? refuse('The text is empty. Write something to publish.')
        : undefined;
    }
    if (content.markdown)
      return refuse(`It is an article, and channel ${name} posts to Bluesky. Name another channel.`);
    const faults = postsOf(content).flatMap((post, index) => {
      const fault = faultOf(post);
      return fault ? `${content.thread ? `Post ${index + 1} of the thread` : 'The text'} ${fault}` : [];
    });
    return faults.length > 0 ? refuse(faults.join(' ')) : undefined;
  },
};

function faultOf({ text, images, quote, card }: Post): string | undefined {
  if (text.trim() === '' && !images && !quote) return 'is empty. Write something to publish.';
  if (images && typeof card === 'string')
    return 'has both images and a card, and a post shows only one. Remove "card".';
  if (fitsInPost(text)) return undefined;
  const { graphemes, bytes } = postLength(text);
  const [size, limit, unit] =
    graphemes > MAX_POST_GRAPHEMES
      ? [graphemes, MAX_POST_GRAPHEMES, 'graphemes']
      : [bytes, MAX_POST_BYTES, 'bytes'];
  return `is ${count(size)} ${unit} long, and Bluesky takes ${count(limit)}. Cut ${count(size - limit)}.`;
}
