import type { Key, Store } from '../engine/port.ts';
import type { Transaction } from '../engine/transaction.ts';

/** An allowance is a session's one post, or a channel's posts of one day. It lists the slots booked against it. */
export type Allowance = { session: string } | { channel: string; day: string };

const keyOf = (allowance: Allowance): Key => ({
  table: 'queue',
  pk: 'post-now',
  sk: 'session' in allowance ? `session#${allowance.session}` : `day#${allowance.channel}#${allowance.day}`,
});

export const readBookings = async (tx: Transaction, allowance: Allowance): Promise<string[]> =>
  (await tx.get<string[]>(keyOf(allowance))) ?? [];

export const saveBookings = (tx: Transaction, allowance: Allowance, slotIds: string[]): void =>
  tx.put(keyOf(allowance), slotIds);

export const deleteBookings = (tx: Transaction, allowance: Allowance): void => tx.delete(keyOf(allowance));

export async function listBookings(store: Store): Promise<{ allowance: Allowance; slotIds: string[] }[]> {
  return (await store.query({ table: 'queue', pk: 'post-now' })).map(({ sk, data }) => {
    const [kind, channel = '', day = ''] = sk.split('#');
    const allowance = kind === 'day' ? { channel, day } : { session: sk.slice('session#'.length) };
    return { allowance, slotIds: data as string[] };
  });
}
