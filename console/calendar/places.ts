import { DAY } from '../../src/domain/time.ts';
import { useCell } from '../data/cell.ts';
import { carried, dropOn } from '../moving/carry.ts';
import { useView } from '../shell/view.ts';
import { addDays, clockOf, type Day, dayOf, momentOf, nameOfDay, secondOf, wallClock } from '../text/time.ts';
import { type Entry, kindOf } from './entries.ts';

/** Where the item in hand may be dropped: on a coming slot of its channel, or on another day at the time that it has. */
export function usePlaces() {
  const { channels, zone, now } = useView();
  const item = useCell(carried);
  const ownZone = channels.find(({ name }) => name === item?.channel)?.timezone ?? zone;
  return {
    onSlot(entry: Entry) {
      const { channel, at } = entry;
      const isOpen =
        channel === item?.channel && at !== item.at && kindOf(entry) !== 'stored' && Date.parse(at) > now;
      return dropOn(isOpen ? { label: `to ${momentOf(at, zone, now)}`, where: { at } } : undefined);
    },
    onDay(day: Day) {
      if (!item?.at) return dropOn(undefined);
      const days = (Date.parse(day) - Date.parse(dayOf(item.at, zone))) / DAY;
      // Its own channel's clocks keep their time, though the calendar may show another's.
      const at = `${addDays(dayOf(item.at, ownZone), days)}T${secondOf(item.at, ownZone)}`;
      const label = `to ${nameOfDay(day, dayOf(now, zone))}, ${clockOf(item.at, zone)}`;
      return dropOn(days !== 0 && at > wallClock(now, ownZone) ? { label, where: { at } } : undefined);
    },
  };
}
