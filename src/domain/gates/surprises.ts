import type { Item } from '../items/item.ts';
import { nameOfImage, postsOf } from '../items/post.ts';
import { type Finding, finding } from '../problems/finding.ts';
import type { DestinationRules } from '../schedule/destination-rules.ts';
import { findBareLinks } from '../text/bare-links.ts';

/** Warnings of what will go out, but not as its writer expects. */
export const surprisesOf = (item: Item, rules: DestinationRules): Finding[] =>
  rules.publishes === 'posts' ? [bareLink(item), stillImage(item)].flatMap((note) => note ?? []) : [];

function bareLink({ content }: Item): Finding | undefined {
  const [address] = postsOf(content).flatMap(({ text }) => findBareLinks(text));
  const words = `${address} will be plain text. To make it a link, write https://${address}.`;
  return address ? finding('bare_link', words, { field: 'text' }) : undefined;
}

function stillImage({ content, images: copies }: Item): Finding | undefined {
  const names = postsOf(content).flatMap(({ images = [] }) => images.map(nameOfImage));
  const animated = names.filter((name) => copies?.[name]?.animated);
  const words = `Only the first frame of an animation is sent, so this will not move: ${animated.join(', ')}.`;
  return animated.length > 0 ? finding('still_image', words, { field: 'images' }) : undefined;
}
