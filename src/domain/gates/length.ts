import { type Post, postsOf } from '../items/post.ts';
import { type Finding, finding } from '../problems/finding.ts';
import { field, say, sayAll } from '../problems/sentence.ts';
import type { DestinationRules, OptionalField } from '../schedule/destination-rules.ts';
import { type Gate, refuse } from './gate.ts';
import { surprisesOf } from './surprises.ts';

type Fields = Partial<Record<OptionalField, unknown>>;

const count = (value: number): string => value.toLocaleString('en');

/** Refuses what the destination would, and what it would drop. It goes by the rules of the destination's kind. */
export const length: Gate = {
  name: 'length',
  title: 'too long or empty',
  check({ content }, { channel: { name, rules } }) {
    const posts = postsOf(content);
    const extra = (Object.keys(rules.fields) as OptionalField[]).find(
      (each) => rules.fields[each] === 'refuses' && posts.some((post: Fields) => post[each]),
    );
    if (extra) {
      const words = say`Channel ${name} publishes to ${rules.name}, which does not take ${field(extra)}.`;
      return refuse('not_supported', words);
    }
    if (content.markdown && rules.publishes === 'posts') {
      const words = `It is an article, and channel ${name} posts to ${rules.name}. Name another channel.`;
      return refuse('not_supported', words);
    }
    const faults = posts.flatMap(
      (post, index) =>
        faultOf(post, content.thread ? `Post ${index + 1} of the thread` : 'The text', rules) ?? [],
    );
    const [first] = faults;
    return first && refuse(first.code, sayAll(faults), { field: first.field });
  },
  note: (item, { channel }) => surprisesOf(item, channel.rules),
};

function faultOf(
  { text, images, quote, card }: Post,
  subject: string,
  { name, fields, limits }: DestinationRules,
): Finding | undefined {
  if (text.trim() === '' && !images && !quote)
    return finding('empty', `${subject} is empty. Write something to publish.`, { field: 'text' });
  if (images && typeof card === 'string' && fields.card === 'sends') {
    const words = say`${subject} has both images and a card, and a post shows only one. Remove ${field('card')}.`;
    return finding('images_and_card', words);
  }
  if (images && limits.images && images.length > limits.images.perPost) {
    const words = `${subject} has ${images.length} images, and ${name} takes ${limits.images.perPost}.`;
    return finding('too_many_images', words, { field: 'images' });
  }
  if (!limits.text || limits.text.fits?.(text)) return undefined;
  const { used, limit, unit } = limits.text.measure(text);
  if (used <= limit) return undefined;
  const words = `${subject} is ${count(used)} ${unit} long, and ${name} takes ${count(limit)}. Cut ${count(used - limit)}.`;
  return finding('too_long', words, { field: 'text' });
}
