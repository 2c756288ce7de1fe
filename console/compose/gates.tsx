import { useEffect, useState } from 'preact/hooks';
import type { Problem } from '../../src/domain/errors.ts';
import type { Item } from '../data/api.ts';
import { asApiError } from '../data/http.ts';
import { useView } from '../shell/view.ts';
import { momentOf } from '../text/time.ts';
import { ITEM_LOOKS, type Look, whyNot, yieldsToForce } from '../text/words.ts';
import { Icon } from '../ui/icon.tsx';
import { Problems } from '../ui/problems.tsx';

const TYPING_PAUSE = 400;

interface Outcome {
  item?: Item;
  problems: Problem[];
  warnings: Problem[];
  /** The server never judged it. */
  unchecked?: boolean;
}

export interface Rehearsal extends Outcome {
  status: 'idle' | 'checking' | 'checked';
  /** Its only fault is that it makes another item go stale, and that is on screen. */
  needsForce: boolean;
}

const NOTHING: Outcome = { problems: [], warnings: [] };

/** Makes a dry run whenever `subject` has stopped changing. The last outcome stays up until the next is in. */
export function useRehearsal(subject: object | undefined, rehearse: () => Promise<Outcome>): Rehearsal {
  const key = JSON.stringify(subject);
  const [last, setLast] = useState<{ key?: string; outcome: Outcome }>({ outcome: NOTHING });
  useEffect(() => {
    if (!subject) return undefined;
    let wanted = true;
    const timer = setTimeout(async () => {
      const outcome = await rehearse().catch((error: unknown) => {
        const { problems, status } = asApiError(error);
        return { problems, warnings: [], unchecked: status === 0 || status >= 500 };
      });
      if (wanted) setLast({ key, outcome });
    }, TYPING_PAUSE);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key]);

  if (!subject) return { ...NOTHING, status: 'idle', needsForce: false };
  const isCurrent = last.key === key;
  const needsForce = isCurrent && yieldsToForce(last.outcome.problems);
  return { ...last.outcome, status: isCurrent ? 'checked' : 'checking', needsForce };
}

export function Gates({ rehearsal }: { rehearsal: Rehearsal }) {
  const { zone, now } = useView();
  const { item, problems, warnings, status } = rehearsal;
  const { label, tone, icon } = verdictOf(rehearsal, (time) => momentOf(time, zone, now));
  const why = item && whyNot(item);
  const isNews = why && !warnings.some(({ code }) => code === why.code);
  return (
    <section class={`gates ${tone}`} aria-label="Gates" aria-live="polite" aria-busy={status === 'checking'}>
      <p class="state">
        <Icon name={icon} /> {label}
      </p>
      <Problems problems={problems} tone="bad" />
      <Problems problems={isNews ? [why, ...warnings] : warnings} tone="warn" />
    </section>
  );
}

function verdictOf({ status, item, problems, unchecked }: Rehearsal, spell: (time: string) => string): Look {
  if (status === 'idle') return { label: 'The gates check it as you write', tone: 'plain', icon: 'search' };
  if (unchecked) return { label: 'It could not be checked', tone: 'warn', icon: 'alert' };
  if (problems.length > 0) return { label: 'It would be refused', tone: 'bad', icon: 'cross' };
  if (!item) return { label: 'Checking…', tone: 'plain', icon: 'search' };
  if (item.state !== 'queued' && item.state !== 'claimed') {
    return { ...ITEM_LOOKS[item.state], label: `It is ${item.state}. The gates decide when you release it` };
  }
  if (item.predictedRefusal)
    return { label: 'It will not go out as things stand', tone: 'warn', icon: 'hourglass' };
  if (item.predictedAt)
    return { label: `Passes every gate · ${spell(item.predictedAt)}`, tone: 'good', icon: 'check' };
  if (item.check) return { label: 'It will wait', tone: 'warn', icon: 'clock' };
  return { label: 'Passes every gate · no slot yet', tone: 'good', icon: 'check' };
}
