import type { Instant } from '../../domain/time.ts';
import type { Job } from '../../keeper/job.ts';
import type { Runtime } from '../../runtime/runtime.ts';

/** Says which of the keeper's jobs are due on one machine. All are at first, and after a change of the settings. */
export class Pace<J extends Job> {
  readonly #jobs: J[];
  readonly #begun = new Map<J, { runtime: Runtime; at: Instant }>();

  constructor(jobs: J[]) {
    this.#jobs = jobs;
  }

  /** The jobs that it gives count as begun at `now`. */
  takeDue(runtime: Runtime, now: Instant): J[] {
    const due = this.#jobs.filter((job) => {
      const last = this.#begun.get(job);
      // A clock that is set back must not put a job off by as much.
      return last?.runtime !== runtime || Math.abs(now - last.at) >= job.every.local;
    });
    for (const job of due) this.#begun.set(job, { runtime, at: now });
    return due;
  }

  /** Makes every job due. */
  reset(): void {
    this.#begun.clear();
  }
}
