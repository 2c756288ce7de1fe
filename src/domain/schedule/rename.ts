import type { Item } from '../items/item.ts';
import { parseSlotId, type Slot, slotId } from '../slot-run/slot.ts';
import type { ChannelState } from './channel.ts';

// What a channel's rows become under another name. An item keeps its id and its record key, so it is still sent once.

/** The id that a slot has in `channel`. */
export function slotIdIn(channel: string, id: string): string {
  const slot = parseSlotId(id);
  return slot ? slotId(channel, slot.at) : id;
}

export const slotIn = (channel: string, slot: Slot, at = slot.at): Slot => ({
  ...slot,
  id: slotId(channel, at),
  channel,
  at,
  timerAt: undefined,
});

export const itemIn = (channel: string, item: Item): Item => ({
  ...item,
  channel,
  importedIn: item.row || item.origin ? undefined : (item.importedIn ?? item.channel),
  slotId: item.slotId && slotIdIn(channel, item.slotId),
});

/** A channel takes on the pauses of its former name, so it is paused if either was. */
export const withPausesOf = (former: ChannelState, state: ChannelState): ChannelState => ({
  name: state.name,
  pauses: [...former.pauses, ...state.pauses].sort((a, b) => a.from - b.from),
  missedThrough: state.missedThrough ?? former.missedThrough,
});
