import type { NewItem } from '../../domain/items/item.ts';
import { type Finding, finding } from '../../domain/problems/finding.ts';
import { field, remedy, say } from '../../domain/problems/sentence.ts';
import { localDate } from '../../domain/schedule/local-time.ts';
import type { Instant } from '../../domain/time.ts';
import type { Entry } from '../../intake/entry.ts';

export const DRAFT = finding('draft', 'It is marked as a draft.');

export type Standing = Pick<NewItem, 'publishedAt' | 'setAside'> & { state: 'queued' | 'held' | 'published' };

/** Whether a row is new, a draft or history; or why that cannot be told. */
export function standingOf(entry: Entry, now: Instant, as?: 'history' | 'new'): Standing | Finding {
  const { article, channel } = entry;
  if (article?.draft) return { state: 'held', setAside: DRAFT };
  const publishedAt = entry.publishedAt ?? (as === 'history' ? (article?.dated ?? now) : undefined);
  if (publishedAt !== undefined) {
    if (publishedAt <= now) return { state: 'published', publishedAt };
    return finding(
      'published_in_future',
      say`It is given as already published, but on a date in the future. To schedule it, use ${field('at')} or ${field('plannedFor')}.`,
      { field: 'publishedAt' },
    );
  }
  const day = (at: Instant) => localDate(at, channel.timezone);
  const isAhead = (entry.content.markdown?.notBefore ?? 0) > now;
  if (as === 'new' || isAhead || article?.dated === undefined || day(article.dated) >= day(now))
    return { state: 'queued' };
  return finding(
    'maybe_published',
    say`It is dated ${day(article.dated)}, so it may have been published already. ${remedy('say_if_published')}`,
  );
}
