import type { FeedEntry } from '../../domain/feeds/feed.ts';
import type { Source } from '../../domain/items/source.ts';
import { type Instant, rfc3339 } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';

export type LinkedEntry = FeedEntry & { link: string };

interface Known {
  /** The feed's name. */
  from: string;
  /** The last time that the feed was seen without the entry. */
  absentAt?: Instant;
  staleBefore: Instant;
}

/** An entry as a source, dated by the earlier of its feed and its own page. With no date at all, it is nothing. */
export async function sourceOf(
  { settings, clock, fetch }: Runtime,
  { link: url, at, isRevision }: LinkedEntry,
  { from, absentAt, staleBefore }: Known,
): Promise<Source | undefined> {
  const now = clock.now();
  const dated = (at: Instant, how: string): Source => ({
    url,
    // What is in the feed has been published, whatever a wrong zone makes of its time.
    publishedAt: rfc3339(Math.min(at, now)),
    evidence: 'manual',
    evidenceNote: `From the feed ${from}. ${how}`,
  });
  const byFeed = at === undefined ? undefined : dated(at, `The feed dates it ${rfc3339(at)}.`);
  if (at !== undefined && at < staleBefore) return byFeed;

  const { verifySource } = await import('../../sources/verify.ts');
  // A weak hint on the page counts only where the feed does not say when the entry was published.
  const hintsBefore = at === undefined || isRevision ? staleBefore : undefined;
  const page = await verifySource({ url, evidence: 'page-meta' }, { ...settings, fetch }, now, hintsBefore);
  if (page.kind === 'dated' && (at === undefined || page.at < at)) return dated(page.at, page.how);
  if (byFeed || absentAt === undefined) return byFeed;
  return dated(absentAt, `It has no date, and was not in the feed at ${rfc3339(absentAt)}.`);
}
