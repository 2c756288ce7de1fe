import type { Instant } from '../time.ts';

export const NOTICE_KINDS = [
  'breach',
  'missed',
  'unconfirmed',
  'substituted',
  'no_stock',
  'siblings_cancelled',
  'login_failed',
  'going_stale',
  'approval_late',
  'low_stock',
  'digest',
] as const;
export type NoticeKind = (typeof NOTICE_KINDS)[number];

/** Something a person should hear about. It is stored in the same commit as its cause. */
export interface Notice {
  kind: NoticeKind;
  at: Instant;
  channel: string;
  /** Left out of what concerns the channel as a whole. */
  slotId?: string;
  /** What happened. It may quote a user or a service. */
  message: string;
  /** What to do about it. */
  advice?: string;
  /** Its cause has been reported and has not cleared, so it is for the log alone. */
  repeat?: true;
}

export const subjectOf = ({ slotId, channel }: Pick<Notice, 'slotId' | 'channel'>): string =>
  slotId ?? channel;

/** A command reaches a deployed stack only when told to. */
export const forAws = <T extends Pick<Notice, 'advice'>>(notice: T): T => ({
  ...notice,
  advice: notice.advice?.replace(/`(slotline [^`]+)`/g, '`$1 --aws`'),
});

/** "a, b and 3 more" */
export function listed(names: string[], most = 10): string {
  const more = names.length - most;
  return names.slice(0, most).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
