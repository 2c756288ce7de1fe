import type { Clock } from '../../src/domain/ports.ts';
import type { Instant } from '../../src/domain/time.ts';

/** Far more than any run needs, so reaching it means that something spins. */
const MOST_EVENTS = 300_000;

/** A tick queued from a promise job runs only when no such job is left, which is when everyone is waiting again. */
const everyoneWaits = () => new Promise((resolve) => process.nextTick(resolve));

/** Virtual time, and the one queue of all that is yet to happen. Nothing else in a run may wait. */
export class Timeline implements Clock {
  /** True time since the run began, which no step of the clock affects. */
  elapsed = 0;
  /** The latest time that the clock has ever shown. */
  peak: Instant;
  #origin: Instant;
  /** The soonest is last. */
  readonly #events: { at: number; action: () => unknown; byClock: boolean }[] = [];

  constructor(start: Instant) {
    this.#origin = start;
    this.peak = start;
  }

  now = (): Instant => this.#origin + this.elapsed;

  step(by: number): void {
    this.#origin += by;
    this.peak = Math.max(this.peak, this.now());
    for (const event of this.#events) if (event.byClock) event.at = Math.max(this.elapsed, event.at - by);
    this.#events.sort((a, b) => b.at - a.at);
  }

  /** The world stands still until what `action` returns has settled. */
  after(delay: number, action: () => unknown, byClock = false): void {
    const at = this.elapsed + Math.max(0, delay);
    this.#events.splice(this.#events.findLastIndex((event) => event.at > at) + 1, 0, { at, action, byClock });
  }

  sleep = (delay: number) => new Promise<void>((resolve) => this.after(delay, resolve));

  /** A service's timer, which follows the clock through its steps. */
  at = (instant: Instant) => new Promise<void>((resolve) => this.after(instant - this.now(), resolve, true));

  /** A process's own sleep, which counts elapsed time and so oversleeps a step forward. */
  sleepUntil = async (instant: Instant): Promise<void> => {
    while (this.now() < instant) await this.sleep(instant - this.now());
  };

  /** Runs until nothing is left to happen, or `stop` says so. */
  async run(stop: () => boolean): Promise<'ended' | 'spinning'> {
    for (let count = 0; count < MOST_EVENTS; count++) {
      await everyoneWaits();
      const event = this.#events.pop();
      if (!event || stop()) return 'ended';
      this.elapsed = event.at;
      this.peak = Math.max(this.peak, this.now());
      await event.action();
    }
    return 'spinning';
  }
}
