import type { Clock } from '../../src/domain/ports.ts';
import type { Instant } from '../../src/domain/time.ts';

/** `error` is an exception that no injected fault explains, or a run that does not end. */
export type Guarantee = `G${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9}` | 'error';

export interface Violation {
  guarantee: Guarantee;
  message: string;
}

/** How often each thing happened, by `group: name`. */
export type Counts = Record<string, number>;

export const timeOfDay = (at: Instant): string => new Date(at).toISOString().slice(11, 23);

/** What happened in a run. It ends at the first violation, since all that follows one is noise. */
export class Journal {
  readonly counts: Counts = {};
  violation?: Violation;
  readonly #clock: Clock;
  readonly #entries: [Instant, string, string][] = [];

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  note(who: string, what: string): void {
    if (!this.violation) this.#entries.push([this.#clock.now(), who, what]);
  }

  count(name: string): void {
    this.counts[name] = (this.counts[name] ?? 0) + 1;
  }

  /** Counts each check that is made, so that an oracle with nothing to look at shows in the report. */
  check(guarantee: Guarantee, holds: boolean, message: string): void {
    this.count(`checks: ${guarantee}`);
    if (!holds) this.fail(guarantee, message);
  }

  fail(guarantee: Guarantee, message: string): void {
    this.note(`!! ${guarantee}`, message);
    this.violation ??= { guarantee, message };
  }

  lines = (): string[] =>
    this.#entries.map(([at, who, what]) => `${timeOfDay(at)} ${who.padEnd(28)} ${what}`);
}
