import { type Post, type PostOptions, postsOf } from '../items/post.ts';
import { picturesOf } from '../items/video.ts';
import { type Finding, finding } from '../problems/finding.ts';
import { field, say, sayAll } from '../problems/sentence.ts';
import type { DestinationRules, OptionalField } from '../schedule/destination-rules.ts';
import { type Gate, refuse } from './gate.ts';
import { surprisesOf } from './surprises.ts';
import { videoFault } from './video.ts';

type Fields = Partial<Record<OptionalField, unknown>>;

const count = (value: number): string => value.toLocaleString('en');

/** Where such a post cannot be kept from the public, it must not go. */
const isConfidential = ({ visibility }: PostOptions): boolean =>
  visibility === 'private' || visibility === 'direct';

const OWN_TO_A_POST = ['text', 'images', 'video', 'quote', 'thread', 'replyTo'] as const;

const NOT_ASKED = 'That is the usual limit, since the server could not be asked for its own.';

/** Refuses what the destination would, and what it would drop. It goes by the rules of the destination's kind. */
export const length: Gate = {
  name: 'length',
  title: 'too long or empty',
  check(item, { channel }) {
    const { content } = item;
    const { name, rules } = channel;
    const posts = postsOf(content);
    const extra = (Object.keys(rules.fields) as OptionalField[]).find(
      (each) => rules.fields[each] === 'refuses' && posts.some((post: Fields) => post[each]),
    );
    if (extra) {
      const words = say`Channel ${name} publishes to ${rules.name}, which does not take ${field(extra)}.`;
      return refuse('not_supported', words);
    }
    if (isConfidential(content) && rules.fields.visibility !== 'sends') {
      const words = say`Its ${field('visibility')} is ${content.visibility ?? ''}, and channel ${name} publishes to ${rules.name}, where anyone could read it.`;
      return refuse('not_supported', words);
    }
    if (content.markdown && rules.publishes === 'posts') {
      const words = `It is an article, and channel ${name} posts to ${rules.name}. Name another channel.`;
      return refuse('not_supported', words);
    }
    if (content.repost) {
      const own = OWN_TO_A_POST.find((each) => content[each]);
      const words = say`A repost has no ${field(own ?? 'text')} of its own. Remove that, or ${field('repost')}.`;
      return own && refuse('repost_with_content', words);
    }
    const faults = posts.flatMap((post, index) => {
      const numbered = content.thread && `Post ${index + 1} of the thread`;
      const fault = faultOf(post, numbered ?? 'The text', rules, content);
      return fault ?? videoFault(post, numbered ?? 'The post', item, channel) ?? [];
    });
    const [first = tooManyUploads(posts, rules)] = faults;
    if (!first) return undefined;
    const isGuess = rules.limits.learnt === null && first.code !== 'empty';
    return refuse(first.code, sayAll([first, ...faults.slice(1), ...(isGuess ? [NOT_ASKED] : [])]), {
      field: first.field,
    });
  },
  note: (item, { channel }) => surprisesOf(item, channel),
};

function tooManyUploads(posts: Post[], { name, limits }: DestinationRules): Finding | undefined {
  const most = limits.images?.perItem ?? Number.POSITIVE_INFINITY;
  const total = posts.flatMap(picturesOf).length;
  if (total <= most) return undefined;
  return finding('too_many_images', `The thread has ${total} images, and ${name} takes ${most} at a time.`, {
    field: 'images',
  });
}

function faultOf(
  { text, images, video, quote, card }: Post,
  subject: string,
  { name, fields, limits }: DestinationRules,
  options: PostOptions,
): Finding | undefined {
  if (text.trim() === '' && !images && !video && !quote)
    return finding('empty', `${subject} is empty. Write something to publish.`, { field: 'text' });
  if (images && typeof card === 'string' && fields.card === 'sends') {
    const words = say`${subject} has both images and a card, and a post shows only one. Remove ${field('card')}.`;
    return finding('images_and_card', words);
  }
  if (images && limits.images && images.length > limits.images.perPost) {
    const words = `${subject} has ${images.length} images, and ${name} takes ${limits.images.perPost}.`;
    return finding('too_many_images', words, { field: 'images' });
  }
  const mostAlt = limits.images?.alt ?? Number.POSITIVE_INFINITY;
  const longAlt = (video ? [video] : images)
    ?.map(({ alt }) => [...alt].length)
    .find((used) => used > mostAlt);
  if (longAlt) {
    const words = `${subject} has ${video ? 'a video' : 'an image'} whose alt text is ${count(longAlt)} characters long, and ${name} takes ${count(mostAlt)}.`;
    return finding('too_long', words, { field: video ? 'video' : 'images' });
  }
  if (!limits.text || limits.text.fits?.(text, options)) return undefined;
  const { used, limit, unit } = limits.text.measure(text, options);
  if (used <= limit) return undefined;
  const counted = options.spoiler && fields.spoiler === 'sends' ? ' with its content warning' : '';
  const words = `${subject} is ${count(used)} ${unit} long${counted}, and ${name} takes ${count(limit)}. Cut ${count(used - limit)}.`;
  return finding('too_long', words, { field: 'text' });
}
