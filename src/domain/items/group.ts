import { checksumOf } from '../checksum.ts';

// One item is one delivery. So a row that goes to several channels, a cross-post, becomes an item in each, and those
// share a `group`. Nothing but a user's change ever treats them as one.

/** An id may have 200 bytes, and a channel's name 40. */
const MAX_STEM_BYTES = 150;

/** The id of a group's item in a channel. It is only ever made: a renamed channel's items keep theirs. */
export const memberId = (group: string, channel: string): string =>
  `${Buffer.byteLength(group) > MAX_STEM_BYTES ? checksumOf([group]) : group}@${channel}`;

/** The group of a row that has no id to name it by. */
export const derivedGroup = (itemIds: string[]): string => checksumOf(itemIds.toSorted()).slice(0, 12);
