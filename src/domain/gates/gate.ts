import type { Item } from '../items/item.ts';
import type { History } from '../sameness/history.ts';
import type { Piece } from '../sameness/piece.ts';
import type { Channel } from '../schedule/channel.ts';
import { localDate } from '../schedule/local-time.ts';
import type { Instant } from '../time.ts';

export interface GateContext {
  channel: Channel;
  now: Instant;
  /** When the item would go out: predicted at intake and in the forecast, real at dispatch. */
  sendAt: Instant;
  history: History;
  /** The item that `sequel_to` names, in whatever state, if the channel has it. */
  original?: Item;
  /** The item that `announces` names, in whatever channel and state. */
  announced?: Item;
  /** Given at intake only, where the gates are stricter: the rest of the queue. */
  queue?: History;
}

/** `wait` leaves the item in the queue. `hold` and `expire` refuse it, and say where it is set aside. */
export interface Verdict {
  action: 'wait' | 'hold' | 'expire';
  reason: string;
}

/** A pure, named check. It returns nothing when the item passes. */
export interface Gate {
  name: string;
  check(item: Item, context: GateContext): Verdict | undefined;
}

export interface Objection extends Verdict {
  check: string;
}

export const refuse = (reason: string): Verdict => ({ action: 'hold', reason });

/** `intro ("An introduction"), published on 2027-01-04` */
export const describePiece = ({ id, title, at }: Piece, { timezone }: Channel): string =>
  `${id}${title ? ` ("${title}")` : ''}, published on ${localDate(at, timezone)}`;

/** The ids of the items that must go out before this one. */
export const prerequisitesOf = ({ content: { sequel_to, announces } }: Item): string[] =>
  [sequel_to ?? [], announces ?? []].flat();

export function prerequisites(
  { channel, content }: Item,
  byId: Map<string, Item>,
): Pick<GateContext, 'original' | 'announced'> {
  const original = byId.get(content.sequel_to ?? '');
  return {
    original: original?.channel === channel ? original : undefined,
    announced: byId.get(content.announces ?? ''),
  };
}
