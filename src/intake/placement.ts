import type { Placement } from '../domain/items/item.ts';
import type { Channel } from '../domain/schedule/channel.ts';
import { ceilToSecond } from '../domain/time.ts';
import { readTime, type TimeContext } from './read-time.ts';
import type { Row } from './row.ts';

export function readPlacement(
  row: Pick<Row, 'at' | 'plannedFor' | 'reserve'>,
  channel: TimeContext & Pick<Channel, 'plannedFor'>,
  complaints: string[],
): Placement {
  const at = readTime('at', row.at, channel, complaints);
  const label = readTime('plannedFor', row.plannedFor, channel, complaints);
  const labelPins = channel.plannedFor === 'pin' && !at && !row.reserve;
  const [field, pin] = labelPins ? ['plannedFor', label] : ['at', at];
  if (pin && !pin.hasTime) {
    const otherwise =
      channel.plannedFor === 'label' ? ' For any slot from that day on, call it "plannedFor".' : '';
    complaints.push(`"${field}" pins the item, so it needs a time of day as well as a date.${otherwise}`);
  }
  if (row.reserve && at)
    complaints.push('An item cannot be both pinned and in reserve. Remove "at" or "reserve".');
  return { at: at && ceilToSecond(at.at), plannedFor: label?.at, reserve: row.reserve || undefined };
}

/** Whether the row asked for a lane: by a pin, a label or the reserve. */
export const isPlaced = (placement: Placement): boolean => Object.values(placement).some(Boolean);
