import type { Clock } from '../../../domain/ports.ts';
import { type Instant, SECOND } from '../../../domain/time.ts';

const INTERVAL = 5 * SECOND;

/** Gives what `look` finds, or `undefined` if it has found nothing by the deadline. */
export async function poll<T>(
  clock: Clock,
  deadline: Instant,
  look: () => Promise<T | undefined>,
): Promise<T | undefined> {
  for (;;) {
    const found = await look();
    if (found !== undefined || clock.now() >= deadline) return found;
    await clock.sleepUntil(clock.now() + INTERVAL);
  }
}
