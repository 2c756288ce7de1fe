import type { Item } from '../items/item.ts';
import { type Facts, type Finding, finding } from '../problems/finding.ts';
import type { Words } from '../problems/sentence.ts';
import type { History } from '../sameness/history.ts';
import type { Channel } from '../schedule/channel.ts';
import type { Instant } from '../time.ts';

export interface GateContext {
  channel: Channel;
  now: Instant;
  /** When the item would go out: predicted at intake and in the forecast, real at dispatch. */
  sendAt: Instant;
  history: History;
  /** By id. It has at least the items that this one `follows`, in whatever channel and state. */
  items: ReadonlyMap<string, Item>;
  /** Given at intake only, where the gates are stricter: the rest of the queue. */
  queue?: History;
  /** Given with `queue`: when a queued item's turn comes, if that is known. */
  turnOf?(id: string): Instant | undefined;
}

/** The item is refused, and set aside as held or as expired. */
type Refusal = Finding & { action: 'hold' | 'expire' };

/** The item stays in the queue, and slots pass it over. `until` is when time alone will end the wait. */
type Wait = Finding & { action: 'wait'; until?: Instant };

/** A verdict, with the name of the gate that gave it. */
export type Objection = (Refusal | Wait) & { check: string };

/** `isClash` says that only one of the item and a queued one will go out. A swap is refused for that. */
export type Note = Finding & { isClash?: true };

interface Declarations {
  name: string;
  /** What it holds against an item, for people. It completes both "it was" and "they were". */
  title: string;
  /**
   * For a gate that refuses an item once it is too late: the last instant at which the item passes. Intake then
   * checks each change of turn, the keeper warns ahead, and no request starts after that instant.
   */
  passesUntil?(item: Item, channel: Channel, atIntake: boolean): Instant | undefined;
  /** For a limit that is no loss to miss: no request starts after it either, but nothing is planned for its sake. */
  endsAt?(item: Item): Instant | undefined;
  /** The id of an item that must go out first. It is read for `context.items`, and a circle is refused. */
  follows?(item: Item): string | undefined;
  /** When an item is published, its queued siblings that this gate would refuse at their turns are cancelled at once. */
  cancelsSiblings?: true;
  /** A warning at intake, or several, for an item that no gate refuses. */
  note?(item: Item, context: GateContext): Note | Note[] | undefined;
}

interface RefusingGate extends Declarations {
  mayWait?: undefined;
  check(item: Item, context: GateContext): Refusal | undefined;
}

interface WaitingGate extends Declarations {
  /** False if `check` could not tell this item to wait, which saves its slot from reading the history. */
  mayWait(item: Item, channel: Channel): boolean;
  check(item: Item, context: GateContext): Refusal | Wait | undefined;
}

/** A pure check, which returns nothing when the item passes, and all that the rest of Slotline knows of it. */
export type Gate = RefusingGate | WaitingGate;

export const refuse = (code: string, words: Words, facts?: Facts): Refusal => ({
  action: 'hold',
  ...finding(code, words, facts),
});

export const expire = (code: string, words: Words, facts?: Facts): Refusal => ({
  action: 'expire',
  ...finding(code, words, facts),
});

export const wait = (code: string, words: Words, facts?: Facts & { until?: Instant }): Wait => ({
  action: 'wait',
  ...finding(code, words, facts),
});
