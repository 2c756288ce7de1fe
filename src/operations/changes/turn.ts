import { type Instant, SECOND } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { transact } from '../../runtime/work.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { readTurn, saveTurn } from '../../store/rows/channels.ts';

/** A try that took this long is not left to lose again. */
const SLOW = SECOND / 2;
const ASK_EVERY = SECOND / 10;

/**
 * A change commits only if the queue stood still while it was judged, so quick changes could beat a slow one for
 * ever. One that is slow and has lost takes the channel's turn, and other changes wait. Slots never do. A turn ends
 * by itself, and only fairness rests on it.
 */
export class Turn {
  readonly #runtime: Runtime;
  readonly #held = new Map<string, Instant>();
  #began?: Instant;
  #lastTook = 0;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Marks the start of each try. */
  begin(): void {
    const now = this.#runtime.clock.now();
    this.#lastTook = now - (this.#began ?? now);
    this.#began = now;
  }

  /** Waits while another has the channel's turn. Then it takes the turn, if the last try was slow. */
  async waitFor(channel: string): Promise<void> {
    const { clock, store, progress } = this.#runtime;
    const from = clock.now();
    for (;;) {
      const tx = new Transaction(store);
      const ends = (await readTurn(tx, channel)) ?? 0;
      if (ends > clock.now() && ends !== this.#held.get(channel)) {
        progress?.('Waiting for a larger change', clock.now() - from, ends - from);
        await clock.sleepUntil(clock.now() + ASK_EVERY);
        continue;
      }
      if (this.#lastTook < SLOW) break;
      const until = clock.now() + 4 * this.#lastTook;
      saveTurn(tx, channel, until);
      if ((await tx.commit()) === 'conflict') continue;
      this.#held.set(channel, until);
      break;
    }
    // Waiting is no part of how long a try takes.
    this.#began = (this.#began ?? from) + clock.now() - from;
  }

  async giveBack(): Promise<void> {
    for (const [channel, until] of this.#held) {
      await transact(this.#runtime, async ({ tx }) => {
        if ((await readTurn(tx, channel)) === until) saveTurn(tx, channel, undefined);
      }).catch((error: unknown) =>
        this.#runtime.observer.error(`The turn of ${channel} is left to end by itself.`, error),
      );
    }
  }
}
