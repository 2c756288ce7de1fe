import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { Problem } from '../../src/domain/errors.ts';
import type { Item } from '../data/api.ts';
import { asApiError } from '../data/http.ts';
import { useView } from '../shell/view.ts';
import { momentOf } from '../text/time.ts';
import { ITEM_LOOKS, type Look, whyNot, yieldsToForce } from '../text/words.ts';
import { Icon } from '../ui/icon.tsx';
import { Problems } from '../ui/problems.tsx';
import { homeOf } from './form.ts';

const TYPING_PAUSE = 400;

interface Outcome {
  /** One for each channel or occurrence that is reached. */
  items: Item[];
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

const NOTHING: Outcome = { items: [], problems: [], warnings: [] };

/** Asks whenever `subject` has stopped changing. The last answer stays until the next is in. */
export function useAfterTyping<T>(subject: unknown, ask: () => Promise<T>) {
  const key = JSON.stringify(subject);
  const [last, setLast] = useState<{ key: string; answer: T }>();
  useEffect(() => {
    if (subject === undefined) return undefined;
    let wanted = true;
    const timer = setTimeout(async () => {
      const answer = await ask();
      if (wanted) setLast({ key, answer });
    }, TYPING_PAUSE);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key]);
  return { answer: last?.answer, isCurrent: subject !== undefined && last?.key === key };
}

/** Keeps a dry run of `subject` up to date. */
export function useRehearsal(subject: object | undefined, rehearse: () => Promise<Outcome>): Rehearsal {
  const { answer = NOTHING, isCurrent } = useAfterTyping(subject, () =>
    rehearse().catch((error: unknown): Outcome => {
      const { problems, status } = asApiError(error);
      return { ...NOTHING, problems, unchecked: status === 0 || status >= 500 };
    }),
  );
  if (!subject) return { ...NOTHING, status: 'idle', needsForce: false };
  const needsForce = isCurrent && yieldsToForce(answer.problems);
  return { ...answer, status: isCurrent ? 'checked' : 'checking', needsForce };
}

interface Props {
  rehearsal: Rehearsal;
  /** The id of the draft's own item. */
  subject: string;
  /** The button that overrules the gates. It is one of its own, so that no other changes its meaning under a tap. */
  children: ComponentChildren;
}

/** The verdict, and whatever there is to say that is not said at a field. */
export function Gates({ rehearsal, subject, children }: Props) {
  const { channels, zone, now } = useView();
  const { items, problems, warnings, status, needsForce } = rehearsal;
  const item = items.find(({ id }) => id === subject) ?? items.find((each) => whyNot(each)) ?? items[0];
  const { label, tone, icon } = verdictOf(rehearsal, item, (time) =>
    momentOf(time, channels.find(({ name }) => name === item?.channel)?.timezone ?? zone, now),
  );
  const why = item && whyNot(item);
  const isNews = why && !warnings.some(({ code }) => code === why.code);
  const [homes, setHomes] = useState<string[]>([]);
  // Which fields there are depends on the channel and on the draft, so the form itself is asked.
  useLayoutEffect(() => {
    setHomes(
      [...document.querySelectorAll<HTMLElement>('[data-home]')].map(({ dataset }) => dataset.home ?? ''),
    );
  }, [problems]);
  // A cross-post's items have ids of their own, and are not there to be linked until it is added.
  const unlinked = (problem: Problem) =>
    problem.itemId?.startsWith(`${subject}@`) ? { ...problem, itemId: undefined } : problem;
  const homeless = problems.filter((problem) => !homes.includes(homeOf(problem)));
  return (
    <section class={`gates ${tone}`} aria-label="Gates" aria-live="polite" aria-busy={status === 'checking'}>
      <p class="state">
        <Icon name={icon} /> {label}
        {homeless.length < problems.length && ': see above'}
      </p>
      <Problems problems={homeless.map(unlinked)} subject={subject} tone="bad" />
      <Problems
        problems={(isNews ? [why, ...warnings] : warnings).map(unlinked)}
        subject={subject}
        tone="warn"
      />
      {needsForce && <div>{children}</div>}
    </section>
  );
}

function verdictOf(
  { status, problems, unchecked }: Rehearsal,
  item: Item | undefined,
  spell: (time: string) => string,
): Look {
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
