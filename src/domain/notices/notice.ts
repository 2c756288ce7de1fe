import { inWordsOf, type Part, type Sentence } from '../problems/sentence.ts';
import type { Instant } from '../time.ts';

export const NOTICE_KINDS = [
  'breach',
  'missed',
  'unconfirmed',
  'cut_short',
  'substituted',
  'no_stock',
  'siblings_cancelled',
  'login_failed',
  'login_expiring',
  'video_trouble',
  'going_stale',
  'will_be_held',
  'labels_held',
  'approval_late',
  'low_stock',
  'feed_failing',
  'entries_left',
  'digest',
] as const;
export type NoticeKind = (typeof NOTICE_KINDS)[number];

/** Something a person should hear about. It is stored in the same commit as its cause. */
export interface Notice extends Sentence {
  /** Its code. Its message says what happened, and may quote a user or a service. */
  kind: NoticeKind;
  at: Instant;
  channel: string;
  /** Left out of what concerns the channel as a whole. */
  slotId?: string;
  /** What to do about it. */
  advice?: string;
  adviceParts?: Part[];
  /** Its cause has been reported and has not cleared, so it is for the log alone. */
  repeat?: true;
}

export const subjectOf = ({ slotId, channel }: Pick<Notice, 'slotId' | 'channel'>): string =>
  slotId ?? channel;

export const advising = ({ message, parts }: Sentence): Pick<Notice, 'advice' | 'adviceParts'> => ({
  advice: message,
  adviceParts: parts,
});

/** The notice for the reader of a deployed stack, whose commands need --aws. */
export const forAws = <T extends Omit<Notice, 'kind'>>(notice: T): T => ({
  ...notice,
  message: inWordsOf('aws', notice),
  advice: notice.advice && inWordsOf('aws', { message: notice.advice, parts: notice.adviceParts }),
});

/** "a, b and 3 more" */
export function listed(names: string[], most = 10): string {
  const more = names.length - most;
  return names.slice(0, most).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
