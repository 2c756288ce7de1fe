import type { Item } from '../items/item.ts';
import { nameOfImage, postsOf } from '../items/post.ts';
import { clipOf, GIF } from '../items/video.ts';
import { type Finding, finding } from '../problems/finding.ts';
import type { Channel } from '../schedule/channel.ts';
import { findBareLinks } from '../text/bare-links.ts';

/** Warnings of what will go out, but not as its writer expects. */
export const surprisesOf = (item: Item, channel: Channel): Finding[] =>
  channel.rules.publishes === 'posts'
    ? [bareLink(item), stillImage(item, channel), lostCaptions(item, channel)].flatMap((note) => note ?? [])
    : [];

function bareLink({ content }: Item): Finding | undefined {
  const [address] = postsOf(content).flatMap(({ text }) => findBareLinks(text));
  const words = `${address} will be plain text. To make it a link, write https://${address}.`;
  return address ? finding('bare_link', words, { field: 'text' }) : undefined;
}

function stillImage(item: Item, channel: Channel): Finding | undefined {
  const stills = postsOf(item.content).filter((post) => !clipOf(post, item, channel));
  const names = stills.flatMap(({ images = [] }) => images.map(nameOfImage));
  const animated = names.filter((name) => item.images?.[name]?.animated);
  const unless = channel.rules.limits.video?.types(channel.destination).includes(GIF)
    ? " A GIF moves if it is its post's only image, and within the destination's limits."
    : '';
  const words = `Only the first frame of an animation is sent, so this will not move: ${animated.join(', ')}.${unless}`;
  return animated.length > 0 ? finding('still_image', words, { field: 'images' }) : undefined;
}

function lostCaptions({ content }: Item, { rules }: Channel): Finding | undefined {
  if (rules.limits.video?.captions || !postsOf(content).some(({ video }) => video?.captions))
    return undefined;
  return finding('field_ignored', `The video's captions are left out: ${rules.name} has no use for them.`, {
    field: 'video',
  });
}
