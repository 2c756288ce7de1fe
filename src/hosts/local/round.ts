import type { Channel } from '../../domain/schedule/channel.ts';
import { type Instant, MINUTE, SECOND } from '../../domain/time.ts';
import { isSlotJob, type Job, type SlotJob } from '../../keeper/job.ts';
import { JOBS } from '../../keeper/jobs/index.ts';
import { runSlotJobs } from '../../keeper/round.ts';
import { allChannels } from '../../operations/scope.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { saveHeartbeat } from '../../store/rows/heartbeat.ts';
import { Pace } from './pace.ts';

const AFTER_FAILURE = 5 * SECOND;

/** Runs a channel's jobs of one urgency, and gives whether all went well. */
export type Turn = (urgency: SlotJob['urgency']) => Promise<boolean>;

/**
 * The jobs that slots depend on, on one machine. A round begins each minute. Each channel takes its turn when it is
 * free, and the last writes the heartbeat.
 */
export class Round {
  readonly #jobs = JOBS.filter(isSlotJob);
  readonly #pace = new Pace(this.#jobs);
  /** The channels that have yet to begin their turn, and the jobs that are due in each. */
  readonly #waiting = new Map<string, Set<Job>>();
  #unfinished = new Set<string>();
  readonly #failed = new Set<string>();
  #began?: { runtime: Runtime; at: Instant; interval: number };

  /** Begins a round if it is time to, and gives the channels that wait for their turn. */
  async waiting(runtime: Runtime, now: Instant): Promise<string[]> {
    const last = this.#began;
    if (last?.runtime !== runtime || Math.abs(now - last.at) >= last.interval) {
      this.#began = { runtime, at: now, interval: MINUTE };
      const due = this.#pace.takeDue(runtime, now);
      this.#unfinished = new Set((await allChannels(runtime)).map(({ name }) => name));
      for (const name of this.#unfinished) {
        this.#waiting.set(name, new Set([...(this.#waiting.get(name) ?? []), ...due]));
      }
    }
    return [...this.#waiting.keys()];
  }

  /** Brings the next round forward, with every job in it, to make good a failure. */
  repeatSoon(): void {
    this.#pace.reset();
    if (this.#began) this.#began.interval = AFTER_FAILURE;
  }

  /** The channel's turn, if it is waiting for one. */
  takeTurn(runtime: Runtime, channel: Channel): Turn | undefined {
    const due = this.#waiting.get(channel.name);
    if (!due) return undefined;
    this.#waiting.delete(channel.name);
    return async (urgency) => {
      const jobs = this.#jobs.filter((job) => job.urgency === urgency);
      const succeeded = await runSlotJobs(runtime, channel, jobs, due);
      // The heartbeat does not wait for the steps, which last as long as a destination hangs.
      if (urgency === 'before_steps') await this.#finish(runtime, channel.name, succeeded);
      return succeeded;
    };
  }

  async #finish({ store, clock, observer }: Runtime, channel: string, succeeded: boolean): Promise<void> {
    if (succeeded) this.#failed.delete(channel);
    else this.#failed.add(channel);
    if (!this.#unfinished.delete(channel) || this.#unfinished.size > 0) return;
    await saveHeartbeat(store, { at: clock.now(), failed: [...this.#failed] }).catch((error: unknown) =>
      observer.error("The keeper's heartbeat was not stored.", error),
    );
  }
}
