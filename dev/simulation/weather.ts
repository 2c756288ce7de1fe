import type { Journal } from './journal.ts';
import type { Random } from './random.ts';
import type { Timeline } from './timeline.ts';

/** The chance of each fault during a storm, at each of its opportunities. */
const ODDS = {
  'crash before a call': 0.02,
  'crash after a call': 0.02,
  'stall before a call': 0.02,
  'stall after a call': 0.02,
  'lost request': 0.02,
  'lost reply': 0.03,
  'request that lands late': 0.03,
  'gateway error after a write': 0.1,
  'rate limit': 0.03,
  'content rejected': 0.04,
  'like by the owner': 0.08,
  'expired token': 0.03,
  'revoked login': 0.01,
  'duplicate timer': 0.25,
  'late timer': 0.3,
  'lost timer': 0.1,
  'aborted execution': 0.03,
  redrive: 0.6,
  'clock step forward': 0.05,
  'clock step back': 0.05,
  'outage of the PDS': 0.08,
  'outage of the store': 0.03,
};

export type Fault = keyof typeof ODDS;
export const FAULTS = Object.keys(ODDS) as Fault[];

/**
 * Decides when faults strike. They come in storms, so that they pile up, and so that there are quiet spells in
 * which G8 must hold. Each run leaves some kinds out and doubles others: a fault that is always there hides rarer ones.
 */
export class Weather {
  stormy = false;
  readonly #odds = new Map<Fault, number>();
  readonly #outages = new Map<string, number>();
  #troubledUntil = Number.NEGATIVE_INFINITY;
  readonly #parts: { random: Random; timeline: Timeline; journal: Journal };

  constructor(parts: { random: Random; timeline: Timeline; journal: Journal }) {
    this.#parts = parts;
    for (const fault of FAULTS) this.#odds.set(fault, ODDS[fault] * parts.random.pick([0, 1, 1, 2]));
  }

  strikes(fault: Fault, who: string, weight = 1): boolean {
    const { random, journal } = this.#parts;
    if (!this.stormy || !random.chance((this.#odds.get(fault) ?? 0) * weight)) return false;
    journal.count(`faults: ${fault}`);
    journal.note(who, `** ${fault}`);
    this.lasts(0);
    return true;
  }

  /** Says how long the fault that has just struck goes on. */
  lasts(duration: number): number {
    this.#troubledUntil = Math.max(this.#troubledUntil, this.#parts.timeline.elapsed + duration);
    return duration;
  }

  /** How long ago the last fault ended. It is negative while one goes on. */
  quietFor = (): number => this.#parts.timeline.elapsed - this.#troubledUntil;

  takeDown(service: string, duration: number): void {
    this.#outages.set(service, this.#parts.timeline.elapsed + this.lasts(duration));
  }

  isDown = (service: string): boolean => this.#parts.timeline.elapsed < (this.#outages.get(service) ?? 0);
}
