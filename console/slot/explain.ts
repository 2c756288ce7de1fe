import { remedyForBreach } from '../../src/domain/notices/slot-warnings.ts';
import type { RemedyName } from '../../src/domain/problems/remedies.ts';
import { inWordsOf, remedy } from '../../src/domain/problems/sentence.ts';
import type { Slot } from '../data/api.ts';
import { lengthOf } from '../text/time.ts';
import { count, listOf } from '../text/words.ts';
import type { Candidate } from './story.ts';

export interface Explanation {
  /** What happened and why, in one sentence. */
  cause: string;
  advice?: string;
  /** Where the advice can be followed. */
  next?: 'compose' | 'aside' | 'approve';
}

const NEXT: Partial<Record<RemedyName, Explanation['next']>> = {
  add_stock: 'compose',
  mend_set_aside: 'aside',
  approve_waiting: 'approve',
};

const advise = (name: RemedyName) => ({ advice: inWordsOf('console', remedy(name)), next: NEXT[name] });

const faultOf = ({ objection }: Candidate): string => objection?.title ?? 'withdrawn';

/** "its only candidate was too old", or "2 candidates were too old and 1 was not approved". */
function losses(candidates: Candidate[], unlisted: number): string {
  const tally = new Map<string, number>();
  for (const fault of candidates.map(faultOf)) tally.set(fault, (tally.get(fault) ?? 0) + 1);
  if (unlisted > 0) tally.set('also excluded', unlisted);
  const total = candidates.length + unlisted;
  const [fault] = tally.keys();
  if (total === 1) return `its only candidate was ${fault}`;
  if (tally.size === 1) return `${total === 2 ? 'both' : `all ${total}`} candidates were ${fault}`;
  return listOf(
    [...tally].map(([fault, amount], index) => {
      const subject = index === 0 ? count(amount, 'candidate') : amount;
      return `${subject} ${amount === 1 ? 'was' : 'were'} ${fault}`;
    }),
  );
}

/** `check` is the one that the last entry of its trail names. */
export function explain(
  slot: Slot,
  candidates: Candidate[],
  unlisted: number,
  check?: string | null,
): Explanation {
  const lost = candidates.filter(({ result }) => result !== 'sent');
  const { reason } = slot;
  if (reason === null) return explainState(slot, lost);
  if (reason === 'no_candidate' && check === 'approval' && lost.length === 0)
    return {
      cause: 'Nothing went out, because what is in stock awaits approval.',
      ...advise('approve_waiting'),
    };
  const cause = causeOf(reason, lost.length > 0 ? losses(lost, unlisted) : undefined);
  const needsApproval =
    check === 'approval' || lost.some(({ objection }) => objection?.remedies.includes('approve'));
  const name = reason === 'no_candidate' && needsApproval ? 'approve_waiting' : remedyForBreach(reason);
  return { cause, ...(name && advise(name)) };
}

function causeOf(reason: NonNullable<Slot['reason']>, losses = ''): string {
  switch (reason) {
    case 'no_candidate':
      return losses
        ? `Nothing went out, because the queue had nothing fit to send: ${losses}.`
        : 'Nothing went out, because nothing in the queue was due for this slot.';
    case 'substitutes_exhausted':
      return `Nothing went out, because the slot used up its substitutes: ${losses}.`;
    case 'refused':
      return `Nothing went out, because ${losses} and a one-off slot takes no substitute.`;
    case 'destination_down':
      return 'No send was confirmed, because the destination kept failing until the deadline.';
    case 'login_failed':
      return 'Nothing went out, because the password or token is wrong or missing.';
    case 'missed':
      return 'Nothing went out, because Slotline was not running at the time.';
    case 'paused':
      return 'This slot was skipped, because the channel was paused.';
    case 'withdrawn':
      return 'This one-off slot was skipped, because its item was taken back.';
    case 'channel_removed':
      return 'This slot was skipped, because its channel left the settings.';
  }
}

function explainState({ state, at, sentAt, detail }: Slot, lost: Candidate[]): Explanation {
  const lateness = Date.parse(sentAt ?? at) - Date.parse(at);
  const when = lateness < 1000 ? 'on the second' : `${lengthOf(lateness)} late`;
  const first = lost.find(({ role, result }) => role === 'First choice' && result !== 'waiting');
  switch (state) {
    case 'published':
      return { cause: `Its first choice went out ${when}.` };
    case 'substituted':
      if (!first) return { cause: `A substitute went out ${when}, because there was no first choice.` };
      return {
        cause: `A substitute went out ${when}, because the first choice was ${faultOf(first)}.`,
      };
    case 'unconfirmed':
      return {
        cause: 'It was sent, but the destination never said whether it arrived.',
        ...advise('resolve'),
      };
    case 'scheduled':
      return { cause: 'This slot has not taken an item yet.', advice: detail };
    default:
      return { cause: 'This slot is running now.', advice: detail };
  }
}
