import type { Runtime } from '../../runtime/runtime.ts';
import { saveHeartbeat } from '../../store/rows/heartbeat.ts';

/** The keeper's round on one machine. Each channel takes its turn when it is free, and the last writes the heartbeat. */
export class Round {
  #waiting = new Set<string>();
  readonly #failed = new Set<string>();

  begin(channels: string[]): void {
    this.#waiting = new Set(channels);
  }

  async finish({ store, clock, observer }: Runtime, channel: string, succeeded: boolean): Promise<void> {
    if (succeeded) this.#failed.delete(channel);
    else this.#failed.add(channel);
    if (!this.#waiting.delete(channel) || this.#waiting.size > 0) return;
    await saveHeartbeat(store, { at: clock.now(), failed: [...this.#failed] }).catch((error: unknown) =>
      observer.error("The keeper's heartbeat was not stored.", error),
    );
  }
}
