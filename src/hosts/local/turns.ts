import type { Clock } from '../../domain/ports.ts';
import type { Instant } from '../../domain/time.ts';
import type { Turns } from '../../runtime/runtime.ts';

/** How many go on in one turn, and so share a commit's flush. More would hold up a later slot for longer. */
export const TOGETHER = { sleepers: 100, answers: 10 };

type Resume = () => void;

/**
 * Orders the work of sends that fall due together, a little in each turn of the event loop. SQLite and folders
 * answer without yielding, so a thousand sends would otherwise run to the last before a later one had its timer heard.
 *
 * What became ready last goes first. So a group of sleepers wakes and freezes, its requests leave, and then the next
 * group wakes; and a slot that can still be on time passes them all. Answers are recorded when nothing else waits.
 */
export function inTurns(clock: Clock): { clock: Clock; turns: Turns } {
  const asleep = new Map<Instant, Resume[]>();
  const ready: Resume[][] = [];
  const answers: Resume[] = [];
  let isTurnComing = false;

  function moveOn(): void {
    if (isTurnComing || ready.length + answers.length === 0) return;
    isTurnComing = true;
    setImmediate(() => {
      isTurnComing = false;
      for (const resume of ready.pop() ?? answers.splice(0, TOGETHER.answers)) resume();
      moveOn();
    });
  }

  const turnAfter = (join: (resume: Resume) => void) =>
    new Promise<void>((resume) => {
      join(resume);
      moveOn();
    });

  /** One timer serves all who sleep until the same instant. */
  function sleepersUntil(instant: Instant): Resume[] {
    const known = asleep.get(instant);
    if (known) return known;
    const sleepers: Resume[] = [];
    asleep.set(instant, sleepers);
    void clock.sleepUntil(instant).then(() => {
      asleep.delete(instant);
      while (sleepers.length > 0) ready.push(sleepers.splice(-TOGETHER.sleepers));
      moveOn();
    });
    return sleepers;
  }

  return {
    clock: {
      now: () => clock.now(),
      async sleepUntil(instant) {
        if (instant > clock.now()) await new Promise<void>((resume) => sleepersUntil(instant).push(resume));
      },
    },
    turns: {
      toSend: () => turnAfter((resume) => ready.push([resume])),
      toRecord: () => turnAfter((resume) => answers.push(resume)),
    },
  };
}
