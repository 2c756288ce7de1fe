import { itemIn, slotIn } from '../../domain/schedule/rename.ts';
import { presentName, presentSlotId } from '../../settings/formerly.ts';
import type { Settings } from '../../settings/schema.ts';
import type { ExportRecord, SlotStory } from './records.ts';

/** A record that was exported under a channel's former name, as it would be under the present one. */
export function underPresentName(settings: Settings, record: ExportRecord): ExportRecord {
  const now = (name: string) => presentName(settings.channels, name);
  const story = ({ slot, trail }: SlotStory) => ({ slot: slotIn(now(slot.channel), slot), trail });
  switch (record.type) {
    case 'item':
      return {
        ...record,
        item: itemIn(now(record.item.channel), record.item),
        heldBy: record.heldBy && story(record.heldBy),
      };
    case 'recurrence':
      return { ...record, channel: now(record.channel) };
    case 'slot':
      return { ...record, ...story(record) };
    case 'engagement':
      return { ...record, channel: now(record.channel) };
    case 'booking': {
      const { allowance, slotIds } = record;
      return {
        ...record,
        allowance: 'channel' in allowance ? { ...allowance, channel: now(allowance.channel) } : allowance,
        slotIds: slotIds.map((id) => presentSlotId(settings.channels, id)),
      };
    }
    default:
      return record;
  }
}
