import type { Clock } from '../../domain/ports.ts';

/**
 * Wakes sleepers one to a turn of the event loop, the latest first. SQLite and folders answer without yielding, so
 * a thousand sends that wake together would otherwise run to the last before any later one had its timer heard.
 */
export function inTurns(clock: Clock): Clock {
  const woken: (() => void)[] = [];
  const resumeOne = () => {
    woken.pop()?.();
    if (woken.length > 0) setImmediate(resumeOne);
  };
  return {
    now: () => clock.now(),
    async sleepUntil(instant) {
      if (instant <= clock.now()) return;
      await clock.sleepUntil(instant);
      await new Promise<void>((resume) => {
        if (woken.push(resume) === 1) setImmediate(resumeOne);
      });
    },
  };
}
