import { isFilled, type Slot, type SlotEvent } from '../slot-run/slot.ts';
import type { NoticeKind } from './notice.ts';

/** Causes that outlast a slot. Each is reported when it begins, and not again until a slot shows that it is over. */
const LASTING = {
  login: isFilled,
  breach_login_failed: isFilled,
  breach_destination_down: isFilled,
  // A one-off brings its own item, and says nothing of the stock.
  no_stock: (slot: Slot) => isFilled(slot) && !slot.oneOff,
  breach_no_candidate: (slot: Slot) => isFilled(slot) && !slot.oneOff,
  on_reserve: (slot: Slot) => slot.state === 'published' && !slot.oneOff,
};
export type LastingCause = keyof typeof LASTING;

export const isClearedBy = (cause: LastingCause, slot: Slot): boolean => LASTING[cause](slot);

interface Explanation {
  /** Follows the notice's own message. */
  why?: string;
  advice: string;
  /** Left out if the cause is this slot's alone. */
  cause?: LastingCause;
}

const ADD_STOCK = 'Add, approve or release stock; `slotline forecast` shows the gaps.';
const SET_ASIDE = 'Edit and release what was set aside; `slotline queue --state held,expired` lists it.';
const logIn = ({ channel }: Slot) => `Put the login right; \`slotline login ${channel}\` checks it.`;

/** Only a substitution needs the slot's trail. */
export function explain(kind: NoticeKind, slot: Slot, trail: SlotEvent[]): Explanation {
  switch (kind) {
    case 'breach': {
      const { advice, cause } = explainBreach(slot);
      // Someone chose a one-off's time, and wants to hear of each that is lost.
      return { advice, cause: slot.oneOff ? undefined : cause };
    }
    case 'substituted': {
      const lost = trail.find(({ from, to }) => from === 'in_flight' && to === 'substitute_search');
      return lost
        ? { why: `It stood in for ${lost.itemId}. ${lost.reason}`, advice: SET_ASIDE }
        : { why: 'Nothing was due in the queue.', advice: ADD_STOCK, cause: 'on_reserve' };
    }
    case 'no_stock':
      return slot.oneOff
        ? { advice: `\`slotline trail ${slot.id}\` shows what its item is waiting for.` }
        : { advice: ADD_STOCK, cause: 'no_stock' };
    case 'login_failed':
      return { advice: `${logIn(slot)} The slot keeps trying until its deadline.`, cause: 'login' };
    case 'unconfirmed':
      return {
        advice: `Do not post it by hand: the keeper settles it when the destination answers. If the account is gone, use \`slotline resolve ${slot.id} --published\`, or --absent.`,
      };
    case 'siblings_cancelled':
      return { advice: 'Replace them; `slotline forecast` shows any gap.' };
    default:
      return { advice: '`slotline doctor` shows whether the keeper is running. Nothing is sent late.' };
  }
}

function explainBreach(slot: Slot): Explanation {
  switch (slot.reason) {
    case 'no_candidate':
      return { advice: ADD_STOCK, cause: 'breach_no_candidate' };
    case 'login_failed':
      return { advice: logIn(slot), cause: 'breach_login_failed' };
    case 'destination_down':
      return {
        advice: `The next slot tries again. \`slotline trail ${slot.id}\` shows each attempt.`,
        cause: 'breach_destination_down',
      };
    case 'missed':
      return { advice: '`slotline doctor` shows whether the keeper is running.' };
    default:
      return { advice: SET_ASIDE };
  }
}
