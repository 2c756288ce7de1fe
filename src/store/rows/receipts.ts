import { type Instant, sortable } from '../../domain/time.ts';
import type { Key } from '../engine/port.ts';
import type { Transaction } from '../engine/transaction.ts';

/** What is kept of a request that carried an idempotency key. */
export interface Receipt {
  id: string;
  /** A checksum of what was asked. */
  request: string;
  at: Instant;
  /** Absent while the request is under way. */
  answer?: object;
}

const BY_AGE = { table: 'queue', pk: 'receipts' } as const;
const keyOf = (id: string): Key => ({ table: 'queue', pk: `receipt#${id}`, sk: 'receipt' });
const ageKeyOf = ({ id, at }: Pick<Receipt, 'id' | 'at'>): Key => ({
  ...BY_AGE,
  sk: `${sortable(at)}#${id}`,
});

export const readReceipt = (tx: Transaction, id: string) => tx.get<Receipt>(keyOf(id));

export function saveReceipt(tx: Transaction, receipt: Receipt): void {
  tx.put(keyOf(receipt.id), receipt);
  tx.overwrite(ageKeyOf(receipt), { id: receipt.id, at: receipt.at });
}

export function deleteReceipt(tx: Transaction, receipt: Pick<Receipt, 'id' | 'at'>): void {
  tx.delete(keyOf(receipt.id));
  tx.delete(ageKeyOf(receipt));
}

export const listReceipts = (tx: Transaction, before: Instant, limit: number) =>
  tx.query<Pick<Receipt, 'id' | 'at'>>({ ...BY_AGE, to: sortable(before), limit });
