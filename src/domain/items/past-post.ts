import type { Item } from './item.ts';

/** The id of the item that stands for a post that was found on a channel's account. */
export const pastPostId = (channel: string, key: string): string => `${channel}-${key}`;

/** The key of the post that an item stands for, if its id was made so, under any name that its channel has had. */
export function pastPostKey(
  { id, channel, importedIn = channel }: Item,
  formerly: string[],
): string | undefined {
  // One name may begin with another.
  const prefixes = [channel, importedIn, ...formerly].map((name) => pastPostId(name, ''));
  const prefix = prefixes.sort((a, b) => b.length - a.length).find((each) => id.startsWith(each));
  return prefix && id.slice(prefix.length);
}
