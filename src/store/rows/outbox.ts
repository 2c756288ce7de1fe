import { checksumOf } from '../../domain/checksum.ts';
import { type Notice, subjectOf } from '../../domain/notices/notice.ts';
import { type Instant, sortable } from '../../domain/time.ts';
import type { Key } from '../engine/port.ts';
import { END, type Transaction } from '../engine/transaction.ts';

// A channel's outbox is for the observer: the terminal, or the log and SNS. Each notifier has an outbox of its
// own, across channels, so that it fails alone and one read tells whether a message waits for it.

const sortKeyOf = (notice: Notice): string => `${sortable(notice.at)}#${subjectOf(notice)}#${notice.kind}`;

const outbox = (channel: string) => ({ table: 'slots', pk: `outbox#${channel}` }) as const;

const keyOf = (notice: Notice): Key => ({ ...outbox(notice.channel), sk: sortKeyOf(notice) });

export const saveNotice = (tx: Transaction, notice: Notice): void => tx.overwrite(keyOf(notice), notice);

export const deleteNotice = (tx: Transaction, notice: Notice): void => tx.delete(keyOf(notice));

export const listNotices = (tx: Transaction, channel: string, until: Instant) =>
  tx.query<Notice>({ ...outbox(channel), to: sortable(until) + END });

const messagesFor = (notifier: string) => ({ table: 'slots', pk: `owed#${notifier}` }) as const;

const messageKey = (notifier: string, notice: Notice): Key => ({
  ...messagesFor(notifier),
  sk: `${sortKeyOf(notice)}#${checksumOf(notice.message)}`,
});

export const saveMessage = (tx: Transaction, notifier: string, notice: Notice): void =>
  tx.overwrite(messageKey(notifier, notice), notice);

export const deleteMessage = (tx: Transaction, notifier: string, notice: Notice): void =>
  tx.delete(messageKey(notifier, notice));

/** Oldest first. */
export const listMessages = (tx: Transaction, notifier: string, limit: number, until?: Instant) =>
  tx.query<Notice>({
    ...messagesFor(notifier),
    limit,
    to: until === undefined ? undefined : sortable(until),
  });

/** A notifier is left alone until `until`: it has failed, or some process is delivering to it. */
export interface Backoff {
  until: Instant;
  failures: number;
  /** Why it failed last. */
  reason?: string;
}

const backoffKey = (notifier: string): Key => ({ table: 'slots', pk: 'notifiers', sk: notifier });

export const readBackoff = (tx: Transaction, notifier: string) => tx.get<Backoff>(backoffKey(notifier));

export function saveBackoff(tx: Transaction, notifier: string, backoff: Backoff | undefined): void {
  if (backoff) tx.put(backoffKey(notifier), backoff);
  else tx.delete(backoffKey(notifier));
}
