import type { Placement } from '../domain/items/item.ts';
import { type Finding, finding } from '../domain/problems/finding.ts';
import { field, say } from '../domain/problems/sentence.ts';
import type { Channel } from '../domain/schedule/channel.ts';
import { ceilToSecond } from '../domain/time.ts';
import { readTime, type TimeContext } from './read-time.ts';
import type { Row } from './row.ts';

export const NO_FIRST_TIME = finding(
  'no_first_time',
  say`${field('repeat')} needs ${field('at')}: the date and the time of the first occurrence.`,
);

export function readPlacement(
  row: Pick<Row, 'at' | 'plannedFor' | 'reserve'>,
  channel: TimeContext & Pick<Channel, 'plannedFor'>,
  complaints: Finding[],
): Placement {
  const at = readTime('at', row.at, channel, complaints);
  const label = readTime('plannedFor', row.plannedFor, channel, complaints);
  const labelPins = channel.plannedFor === 'pin' && !at && !row.reserve;
  const pin = labelPins ? label : at;
  if (pin && !pin.hasTime) {
    const otherwise =
      channel.plannedFor !== 'pin'
        ? say` For any slot from that day on, call it ${field('plannedFor')}.`
        : '';
    const words = say`${field(labelPins ? 'plannedFor' : 'at')} pins the item, so it needs a time of day as well as a date.${otherwise}`;
    complaints.push(finding('no_time_of_day', words));
  }
  if (row.reserve && at) {
    const words = say`An item cannot be both pinned and in reserve. Remove ${field('at')} or ${field('reserve')}.`;
    complaints.push(finding('two_lanes', words));
  }
  return { at: at && ceilToSecond(at.at), plannedFor: label?.at, reserve: row.reserve || undefined };
}

/** Whether the row asked for a lane: by a pin, a label or the reserve. */
export const isPlaced = (placement: Placement): boolean => Object.values(placement).some(Boolean);
