import type { RemedyName } from '../problems/remedies.ts';
import { remedy, type Sentence, say, type Words } from '../problems/sentence.ts';
import { type BreachReason, isFilled, type Slot, type SlotEvent } from '../slot-run/slot.ts';
import type { NoticeKind } from './notice.ts';

/** Causes that outlast a slot. Each is reported when it begins, and not again until a slot shows that it is over. */
const LASTING = {
  login: isFilled,
  // Only a newer token ends it, and the drafting checks see that.
  login_expiring: () => false,
  breach_login_failed: isFilled,
  breach_destination_down: isFilled,
  // A one-off brings its own item, and says nothing of the stock.
  no_stock: (slot: Slot) => isFilled(slot) && !slot.oneOff,
  breach_no_candidate: (slot: Slot) => isFilled(slot) && !slot.oneOff,
  on_reserve: (slot: Slot) => slot.state === 'published' && !slot.oneOff,
};
export type LastingCause = keyof typeof LASTING;

export const isClearedBy = (cause: LastingCause, slot: Slot): boolean => LASTING[cause](slot);

/** How the keeper remembers having warned that an item will be held. */
export const heldKey = (itemId: string): string => `held:${itemId}`;

interface Explanation {
  /** Follows the notice's own message. */
  why?: Words;
  advice: Sentence;
  /** Left out if the cause is this slot's alone. */
  cause?: LastingCause;
  /** The key of the keeper's warning, if that may have foretold it. */
  foretoldAs?: string;
}

type Breach = { remedy: RemedyName; cause?: LastingCause };

const BREACHES: Partial<Record<string, Breach>> = {
  no_candidate: { remedy: 'add_stock', cause: 'breach_no_candidate' },
  substitutes_exhausted: { remedy: 'mend_set_aside' },
  refused: { remedy: 'mend_set_aside' },
  destination_down: { remedy: 'see_attempts', cause: 'breach_destination_down' },
  login_failed: { remedy: 'log_in', cause: 'breach_login_failed' },
  missed: { remedy: 'check_keeper' },
} satisfies Record<BreachReason, Breach>;

/** What to do about a slot that ended for this reason, if it is a breach. Its notice and the console both say this. */
export const remedyForBreach = (reason: string): RemedyName | undefined => BREACHES[reason]?.remedy;

/** Only a substitution needs the slot's trail. */
export function explain(kind: NoticeKind, slot: Slot, trail: SlotEvent[]): Explanation {
  const advise = (name: RemedyName) => remedy(name, name === 'log_in' ? slot.channel : slot.id);
  switch (kind) {
    case 'breach': {
      const { remedy = 'mend_set_aside', cause } = BREACHES[slot.reason ?? ''] ?? {};
      // Someone chose a one-off's time, and wants to hear of each that is lost.
      return { advice: advise(remedy), cause: slot.oneOff ? undefined : cause };
    }
    case 'substituted': {
      const lost = trail.find(({ from, to }) => from === 'in_flight' && to === 'substitute_search');
      if (!lost)
        return { why: 'Nothing was due in the queue.', advice: advise('add_stock'), cause: 'on_reserve' };
      const { itemId = '', check } = lost;
      const why = say`It stood in for ${itemId}. ${lost}`;
      return { why, advice: advise('mend_set_aside'), foretoldAs: check && heldKey(itemId) };
    }
    case 'no_stock':
      return slot.oneOff
        ? { advice: advise('see_what_waits') }
        : { advice: advise('add_stock'), cause: 'no_stock' };
    case 'login_failed':
      return { advice: say`${advise('log_in')} The slot keeps trying until its deadline.`, cause: 'login' };
    case 'login_expiring':
      return { advice: remedy('renew_token', slot.channel), cause: 'login_expiring' };
    case 'unconfirmed':
      return { advice: advise('resolve') };
    case 'cut_short':
      return { advice: advise('finish_thread') };
    case 'siblings_cancelled':
      return { advice: advise('replace_siblings') };
    default:
      return { advice: say`${advise('check_keeper')} Nothing is sent late.` };
  }
}
