import { parseSlotId } from '../../src/domain/slot-run/slot.ts';
import { useView } from '../shell/view.ts';
import { clockOf, dateOf, dayOf } from '../text/time.ts';

const INSTANT = /\b\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z/g;
const SLOT_ID = /(the slot )?(?<![\w./-])([\w-]+-\d{8}T\d{6}Z)/gi;

/** A sentence of the server's. Its times and its slots' ids are in UTC, and are put in the channel's zone. */
export function Said({ text }: { text: string }) {
  const { zone } = useView();
  const spell = (time: number) => `${dateOf(dayOf(time, zone))}, ${clockOf(time, zone)}`;
  const inZone = text
    .replace(INSTANT, (time) => (Number.isNaN(Date.parse(time)) ? time : spell(Date.parse(time))))
    .replace(SLOT_ID, (whole, lead = 'the slot ', id) => {
      const slot = parseSlotId(id);
      return slot ? `${lead}of ${spell(slot.at)}` : whole;
    });
  return <>{inZone}</>;
}
