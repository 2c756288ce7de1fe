import { type Notice, type NoticeKind, subjectOf } from '../domain/notices/notice.ts';

/** A notice, or the message that tries a notifier. */
export type Message = Omit<Notice, 'kind'> & { kind: NoticeKind | 'test' };

const HEADLINES: Record<Message['kind'], string> = {
  breach: 'slot breached',
  missed: 'slots missed, from',
  unconfirmed: 'send unconfirmed',
  cut_short: 'thread cut short in',
  substituted: 'substitute sent in',
  no_stock: 'nothing to send yet',
  siblings_cancelled: 'siblings cancelled by',
  login_failed: 'login failing for',
  login_expiring: 'token about to expire, seen by',
  video_trouble: 'video in trouble for',
  going_stale: 'going stale in',
  will_be_held: 'items will be held in',
  labels_held: 'items were held in',
  approval_late: 'approval late in',
  low_stock: 'stock low in',
  feed_failing: 'feed failing for',
  entries_left: 'feed entries left out of',
  digest: 'the week in',
  test: 'test of',
};

/** Under 100 characters of printable ASCII, since no free text goes in: it is safe in a header or a subject. */
export const titleOf = (message: Message): string =>
  `Slotline: ${HEADLINES[message.kind]} ${subjectOf(message)}`;

/** At most `bytes` of UTF-8, which is within the same limit however a service counts. The advice is never cut. */
export function bodyOf({ message, advice }: Message, bytes: number): string {
  const ending = advice ? `\n${advice}` : '';
  return clip(printable(message), bytes - Buffer.byteLength(ending)) + ending;
}

export function textOf(message: Message, bytes: number): string {
  const title = `${titleOf(message)}\n`;
  return title + bodyOf(message, bytes - title.length);
}

const printable = (text: string): string =>
  text.replace(/\s+/g, ' ').replace(/[\p{Cc}\p{Surrogate}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');

function clip(text: string, bytes: number): string {
  if (Buffer.byteLength(text) <= bytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bytes - Buffer.byteLength('…')));
  return `${text.slice(0, read)}…`;
}
