import type { Clock } from '../../domain/ports.ts';
import { isOnCadence } from '../../domain/schedule/cadence.ts';
import { parseSlotId } from '../../domain/slot-run/slot.ts';
import { SECOND } from '../../domain/time.ts';
import type { Settings } from '../../settings/schema.ts';

// By default Parameter Store allows an account 40 reads and 3 writes a second. Slots cluster on round times, each
// in a function of its own, so reads are spread out ahead of the time and a throttled request waits its turn.

/** Half of the quota, as some channels read twice. */
const CHANNELS_A_SECOND = 20;
const LONGEST_STAGGER = 25 * SECOND;

/** How much earlier than others a slot must wake to read its login: a second for each 20 channels due ahead of it. */
export function staggerOf({ channels }: Settings, slotId: string): number {
  const slot = parseSlotId(slotId);
  const ahead = [...channels.values()].slice(0, [...channels.keys()].indexOf(slot?.channel ?? ''));
  if (!slot || ahead.length < CHANNELS_A_SECOND) return 0;
  const due = ahead.filter((channel) => isOnCadence(channel, slot.at)).length;
  return Math.min(Math.floor(due / CHANNELS_A_SECOND) * SECOND, LONGEST_STAGGER);
}

export const isThrottled = (error: unknown): boolean =>
  error instanceof Error && ['ThrottlingException', 'TooManyUpdates'].includes(error.name);

/** With the longest stagger, this still ends within a step's two minutes. */
const LONGEST_WAIT = 60 * SECOND;

/** Repeats a request for as long as it is throttled. The SDK gives up within two seconds. */
export async function inTurn<T>(clock: Clock, request: () => Promise<T>): Promise<T> {
  const deadline = clock.now() + LONGEST_WAIT;
  for (;;) {
    try {
      return await request();
    } catch (error) {
      if (!isThrottled(error) || clock.now() >= deadline) throw error;
    }
    await clock.sleepUntil(clock.now() + Math.ceil(Math.random() * SECOND));
  }
}
