import type { Recurrence } from '../../domain/recurring/recurrence.ts';
import type { Transaction } from '../engine/transaction.ts';
import { bumpRevision } from './channels.ts';

export const recurrencesOf = (channel: string) => ({ table: 'queue', pk: `recurrences#${channel}` }) as const;

const keyOf = (channel: string, id: string) => ({ ...recurrencesOf(channel), sk: id });

export const readRecurrence = (tx: Transaction, channel: string, id: string) =>
  tx.get<Recurrence>(keyOf(channel, id));

export const listRecurrences = (tx: Transaction, channel: string) =>
  tx.query<Recurrence>(recurrencesOf(channel), ({ id }) => keyOf(channel, id));

export function saveRecurrence(tx: Transaction, channel: string, recurrence: Recurrence): void {
  tx.put(keyOf(channel, recurrence.id), recurrence);
  bumpRevision(tx, channel);
}
