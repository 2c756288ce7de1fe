import type { Channel } from '../domain/schedule/channel.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { Transaction } from '../store/engine/transaction.ts';
import { listUnfinished } from '../store/rows/slots.ts';

/** In one read: the slots whose time to open has come, and which have no outcome yet. */
export const listOpenSlots = ({ store, clock }: Runtime, channel: Channel) =>
  listUnfinished(new Transaction(store), channel.name, clock.now() + channel.lead);
