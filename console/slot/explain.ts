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

const KEPT = 'Its item is back in the queue, or held if it was pinned.';

/** Each completes both "it was" and "they were". */
const FAULTS: Record<string, string> = {
  length: 'too long or empty',
  evidence: 'without a verified date',
  'source-url': 'missing a link to the source',
  freshness: 'too old',
  duplicate: 'already published',
  citation: 'too like an earlier piece',
  announces: 'waiting for an article',
  approval: 'not approved',
  destination: 'rejected by the destination',
};

/** "its only candidate was too old", or "2 candidates were too old and 1 was not approved". */
function losses(candidates: Candidate[], unlisted: number): string {
  const tally = new Map<string, number>();
  for (const { check } of candidates) {
    const fault = check ? (FAULTS[check] ?? `refused by ${check}`) : 'withdrawn';
    tally.set(fault, (tally.get(fault) ?? 0) + 1);
  }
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

export function explain(slot: Slot, candidates: Candidate[], unlisted: number): Explanation {
  const lost = candidates.filter(({ result }) => result !== 'sent');
  const unapproved = lost.some(({ check }) => check === 'approval');
  switch (slot.reason) {
    case 'no_candidate':
      if (lost.length === 0) {
        return {
          cause: 'Nothing went out, because nothing in the queue was due for this slot.',
          advice: 'Add stock, and keep a few timeless items in the reserve.',
          next: 'compose',
        };
      }
      return {
        cause: `Nothing went out, because the queue had nothing fit to send: ${losses(lost, unlisted)}.`,
        advice: unapproved
          ? 'Approve what is waiting, so that the next slot can take it.'
          : 'Add stock, and keep a few timeless items in the reserve to stand in next time.',
        next: unapproved ? 'approve' : 'compose',
      };
    case 'substitutes_exhausted':
      return {
        cause: `Nothing went out, because the slot used up its substitutes: ${losses(lost, unlisted)}.`,
        advice: 'Mend and release what was set aside, or raise `maxSubstitutes` in the settings.',
        next: 'aside',
      };
    case 'refused':
      return {
        cause: `Nothing went out, because ${losses(lost, unlisted)} and a one-off slot takes no substitute.`,
        advice: 'Mend the item, give it a new time, and release it.',
        next: 'aside',
      };
    case 'destination_down':
      return {
        cause: 'No send was confirmed, because the destination kept failing until the deadline.',
        advice: `${KEPT} If this happens again, run \`slotline doctor\`.`,
      };
    case 'login_failed':
      return {
        cause: 'Nothing went out, because the password or token is wrong or missing.',
        advice: `Run \`slotline login\`, or every slot will end like this one. ${KEPT}`,
      };
    case 'missed':
      return {
        cause: 'Nothing went out, because Slotline was not running at the time.',
        advice: 'Keep `slotline run` going, or deploy it to AWS. `slotline doctor` checks either.',
      };
    case 'paused':
      return { cause: 'This slot was skipped, because the channel was paused.' };
    case 'withdrawn':
      return { cause: 'This one-off slot was skipped, because its item was taken back.' };
    case 'channel_removed':
      return { cause: 'This slot was skipped, because its channel left the settings.' };
    case null:
      return explainState(slot, lost);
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
        cause: `A substitute went out ${when}, because the first choice was ${FAULTS[first.check ?? ''] ?? 'withdrawn'}.`,
      };
    case 'unconfirmed':
      return {
        cause: 'It was sent, but the destination never said whether it arrived.',
        advice:
          'Slotline keeps asking, and the channel sends nothing else until it knows. If the destination will never answer, look there yourself and say what you find.',
      };
    case 'scheduled':
      return { cause: 'This slot has not taken an item yet.', advice: detail };
    default:
      return { cause: 'This slot is running now.', advice: detail };
  }
}
