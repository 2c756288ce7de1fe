import { posix } from 'node:path';
import { checksumOf } from '../../domain/checksum.ts';
import type { Item, Placement } from '../../domain/items/item.ts';
import type { Markdown } from '../../domain/items/markdown.ts';
import type { Instant } from '../../domain/time.ts';
import type { Entry } from '../../intake/entry.ts';
import { isPlaced } from '../../intake/placement.ts';

// What an article's file decides besides its text: its place, the files that go with it, and its lane.

/** The entry's file, as the new form of `stored`. */
export function markdownFor({ content: { markdown }, article }: Entry, stored: Item): Markdown | undefined {
  const was = stored.content.markdown;
  if (!markdown || !was) return markdown;
  const { path } = was;
  // One that format 1 stored keeps the name that it was promised, unless its files need it in its own place.
  if (path === undefined) return markdown.files ? markdown : { ...markdown, path };
  // One that has not moved keeps its place, whichever folder around it is named this time.
  const reachesOut = markdown.files?.some((file) => posix.join(path, '..', file.path).startsWith('../'));
  return article?.fullPath?.endsWith(`/${path}`) && !reachesOut ? { ...markdown, path } : markdown;
}

/** An article that format 1 stored has its series only in its front matter. */
export function seriesFor({ content }: Entry, { content: { series, markdown } }: Item): string | undefined {
  return markdown && markdown.path === undefined ? (series ?? content.series) : series;
}

/** Whether an unsent article whose text is as it was would now go out in another place, or with other files. */
export function goesOutOtherwise(entry: Entry, stored: Item, update = false): boolean {
  const [was, is] = [stored.content.markdown, markdownFor(entry, stored)];
  if (!was || !is || stored.state === 'published') return false;
  if (was.path !== undefined) return checksumOf([was.path, was.files]) !== checksumOf([is.path, is.files]);
  // Format 1 kept no files, dates or series. Its items stay as they are, until an update adds those.
  const lacksDate = was.notBefore === undefined && (is.notBefore ?? 0) > stored.added.at;
  return (
    update && (is.files !== undefined || lacksDate || seriesFor(entry, stored) !== stored.content.series)
  );
}

/** An article that asks for no lane and is dated ahead is planned for its date, so as not to queue behind the undated. */
export function placementOf({ placement, content, channel }: Entry, now: Instant): Placement {
  const { notBefore = 0 } = content.markdown ?? {};
  const mayPlan = notBefore > now && !isPlaced(placement) && channel.plannedFor !== 'pin';
  return mayPlan ? { plannedFor: notBefore } : placement;
}

export const isPlannedByDate = ({ placement, content }: Item): boolean =>
  checksumOf(placement) === checksumOf({ plannedFor: content.markdown?.notBefore ?? null });
