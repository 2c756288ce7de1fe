import type { Engagement } from '../../domain/engagement/counts.ts';
import type { Work } from '../../runtime/work.ts';
import { pagesOf } from '../../store/engine/pages.ts';
import type { Store } from '../../store/engine/port.ts';
import {
  engagementOf,
  readEngagement,
  restartCounting,
  saveEngagement,
} from '../../store/rows/engagement.ts';
import type { ExportRecord } from './records.ts';

/** Few enough for a line to be restored in one commit. */
const POSTS_PER_RECORD = 50;

type EngagementRecord = Extract<ExportRecord, { type: 'engagement' }>;

/** The counts of old posts are never read again, so an export is their only other copy. */
export async function* engagementRecords(store: Store, channel: string): AsyncGenerator<EngagementRecord> {
  for await (const page of pagesOf<Engagement>(store, engagementOf(channel))) {
    while (page.length > 0) yield { type: 'engagement', channel, posts: page.splice(0, POSTS_PER_RECORD) };
  }
}

/** Counts that the store has read since the export stand. */
export async function restoreEngagement({ tx }: Work, { channel, posts }: EngagementRecord): Promise<void> {
  const stored = await Promise.all(posts.map((post) => readEngagement(tx, channel, post)));
  const readAt = (post?: Engagement) => post?.known?.readAt ?? 0;
  const newer = posts.filter((post, index) => readAt(post) > readAt(stored[index]));
  for (const post of newer) saveEngagement(tx, channel, post);
  if (newer.length > 0) restartCounting(tx, channel);
}
