import type { ChannelState, Target } from '../../domain/schedule/channel.ts';
import type { Horizon } from '../../domain/schedule/timetable.ts';
import type { Instant } from '../../domain/time.ts';
import type { Key } from '../engine/port.ts';
import type { Transaction } from '../engine/transaction.ts';

// A channel's facts are separate rows, so that each is contended only by those who care about it.

const keyOf = (channel: string, sk: string): Key => ({ table: 'queue', pk: `channel#${channel}`, sk });

export const readChannelState = async (tx: Transaction, name: string): Promise<ChannelState> =>
  (await tx.get<ChannelState>(keyOf(name, 'state'))) ?? { name, pauses: [] };

export const saveChannelState = (tx: Transaction, state: ChannelState): void =>
  tx.overwrite(keyOf(state.name, 'state'), state);

export const guardChannelState = (tx: Transaction, name: string): void => tx.guard(keyOf(name, 'state'));

/**
 * The queue's revision is this row's version, and every change of an item or a slot's state bumps it.
 * So does the trouble of a feed or a video, which would otherwise hide behind the ETag of `needs`.
 * Whoever reads it first commits only if it still stands. A slot's run never reads it, so users cannot
 * starve a slot.
 */
export const revisionOf = (channel: string): Key => keyOf(channel, 'revision');

export const holdRevision = (tx: Transaction, channel: string) => tx.get(revisionOf(channel));

export const releaseRevision = (tx: Transaction, channel: string): void => tx.forget(revisionOf(channel));

export const bumpRevision = (tx: Transaction, channel: string): void => tx.overwrite(revisionOf(channel), {});

/** Until when one slow change has the channel to itself. */
export const readTurn = (tx: Transaction, channel: string) => tx.get<Instant>(keyOf(channel, 'turn'));

export function saveTurn(tx: Transaction, channel: string, until: Instant | undefined): void {
  if (until === undefined) tx.delete(keyOf(channel, 'turn'));
  else tx.put(keyOf(channel, 'turn'), until);
}

/** The last rank and record key given out. */
export interface Tail {
  rank?: string;
  recordKey?: string;
}

export const readTail = async (tx: Transaction, channel: string): Promise<Tail> =>
  (await tx.get<Tail>(keyOf(channel, 'tail'))) ?? {};

export const saveTail = (tx: Transaction, channel: string, tail: Tail): void =>
  tx.put(keyOf(channel, 'tail'), tail);

/** The channel's one unsettled send. While this row exists, its item is frozen and no other slot may send. */
export interface SendLock {
  slotId: string;
  itemId: string;
  /** Where it was sent, which is where it must be settled even if the settings change. */
  target: Target;
  payload: unknown;
  /** The attempts that may have landed or may land yet, each known by its entry in the slot's trail. */
  attempts: { seq: number; fence: string }[];
}

export const readSendLock = (tx: Transaction, channel: string) => tx.get<SendLock>(keyOf(channel, 'send'));

export const guardSendLock = (tx: Transaction, channel: string): void => tx.guard(keyOf(channel, 'send'));

export function saveSendLock(tx: Transaction, channel: string, lock: SendLock | undefined): void {
  if (lock) tx.put(keyOf(channel, 'send'), lock);
  else tx.delete(keyOf(channel, 'send'));
}

/** The time zones that it has had, by which rows that were imported in them are recognised. */
export const readFormerZones = async (tx: Transaction, channel: string): Promise<string[]> =>
  (await tx.get<string[]>(keyOf(channel, 'zones'))) ?? [];

export const addFormerZones = async (tx: Transaction, channel: string, zones: string[]): Promise<void> =>
  tx.put(keyOf(channel, 'zones'), [...new Set([...(await readFormerZones(tx, channel)), ...zones])]);

// Horizons share a partition, which makes it the list of every channel ever seen.

const HORIZONS = { table: 'queue', pk: 'horizons' } as const;

export const readHorizon = (tx: Transaction, channel: string) =>
  tx.get<Horizon>({ ...HORIZONS, sk: channel });

export const saveHorizon = (tx: Transaction, channel: string, horizon: Horizon): void =>
  tx.put({ ...HORIZONS, sk: channel }, { ...horizon, channel });

/** Deletes all but its state, which says what has become of it. */
export function forgetChannel(tx: Transaction, channel: string): void {
  tx.delete({ ...HORIZONS, sk: channel });
  for (const sk of ['revision', 'counting', 'history', 'tail', 'turn', 'warned', 'watch', 'zones'])
    tx.delete(keyOf(channel, sk));
}

export const listStoredChannels = async (tx: Transaction): Promise<string[]> =>
  (await tx.query<{ channel: string }>(HORIZONS)).map(({ channel }) => channel);
