import type { NewItem } from '../../domain/items/item.ts';
import { localDate } from '../../domain/schedule/local-time.ts';
import type { Instant } from '../../domain/time.ts';
import type { Entry } from '../../intake/entry.ts';

export const DRAFT = 'It is marked as a draft.';

export type Standing = Pick<NewItem, 'publishedAt' | 'reason'> & { state: 'queued' | 'held' | 'published' };

/** Whether a row is new, a draft or history; or why that cannot be told. */
export function standingOf(entry: Entry, now: Instant, as?: 'history' | 'new'): Standing | string {
  const { article, channel } = entry;
  if (article?.draft) return { state: 'held', reason: DRAFT };
  const publishedAt = entry.publishedAt ?? (as === 'history' ? (article?.dated ?? now) : undefined);
  if (publishedAt !== undefined) {
    if (publishedAt <= now) return { state: 'published', publishedAt };
    return 'It is given as already published, but on a date in the future. To schedule it, use "at" or "plannedFor".';
  }
  const day = (at: Instant) => localDate(at, channel.timezone);
  if (as === 'new' || article?.dated === undefined || day(article.dated) >= day(now))
    return { state: 'queued' };
  return `It is dated ${day(article.dated)}, so it may have been published already. Import it with --as-history if so, or with --as-new to queue it.`;
}
