import type { Item } from '../../src/domain/items/item.ts';
import type { Slot } from '../../src/domain/slot-run/slot.ts';
import type { Instant } from '../../src/domain/time.ts';

/** What the store holds, gathered from the commits that it took. The oracles read this, never the product's queries. */
export class Mirror {
  readonly slots = new Map<string, Slot>();
  readonly items = new Map<string, Item>();
  /** Every version of every item, in the order of writing. */
  readonly versions: Item[] = [];
  /** How far the clock had got when each item was last written. */
  readonly writtenAt = new Map<string, Instant>();
  /** For each slot, how many of its searches the rules allow to count against `maxSubstitutes`. */
  readonly cycles = new Map<string, number>();
  paused = false;
  /** How far the clock had got when a pause last ended. */
  resumedAt = 0;

  inState = (...states: Item['state'][]): Item[] =>
    [...this.items.values()].filter(({ state }) => states.includes(state));
}

export const isFilled = ({ state }: Slot): boolean => state === 'published' || state === 'substituted';

export const hasEnded = (slot: Slot): boolean =>
  isFilled(slot) || slot.state === 'breached' || slot.state === 'skipped';
