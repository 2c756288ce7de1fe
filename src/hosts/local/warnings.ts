import { setImmediate } from 'node:timers/promises';
import { type Instant, MINUTE } from '../../domain/time.ts';
import { inEachChannel } from '../../keeper/keeper.ts';
import { deliverMessages } from '../../keeper/messages.ts';
import { watch } from '../../keeper/watch.ts';
import type { Runtime } from '../../runtime/runtime.ts';

const WATCH_INTERVAL = 10 * MINUTE;

/** The engine's work for its notifiers. It runs beside the channels, and no step ever waits for it. */
export class Warnings {
  readonly #delivering = new Map<string, Promise<void>>();
  #watching?: Promise<void>;
  #unwatched = new Set<string>();
  #began?: { runtime: Runtime; at: Instant };

  /** Looks ahead in the channels whose turn has come, for as long as `isQuiet`: planning takes the processor. */
  watch(runtime: Runtime, isQuiet = () => true): Promise<void> {
    const now = runtime.clock.now();
    if (this.#began?.runtime !== runtime || Math.abs(now - this.#began.at) >= WATCH_INTERVAL) {
      this.#began = { runtime, at: now };
      // With no notifier there is nobody to tell. Those left from the last turn stay first in line.
      const { notify, channels } = runtime.settings;
      this.#unwatched = new Set(notify.length > 0 ? [...this.#unwatched, ...channels.keys()] : []);
    }
    this.#watching ??= this.#watchWhile(runtime, isQuiet)
      .catch((error: unknown) => runtime.observer.error('The keeper could not look ahead.', error))
      .finally(() => {
        this.#watching = undefined;
      });
    return this.#watching;
  }

  async #watchWhile(runtime: Runtime, isQuiet: () => boolean): Promise<void> {
    const unwatched = this.#unwatched;
    for (const name of unwatched) {
      // SQLite answers at once, so without this no timer could fire until the last channel was done.
      await setImmediate();
      if (unwatched !== this.#unwatched || !isQuiet()) return;
      unwatched.delete(name);
      const channel = runtime.settings.channels.get(name);
      if (channel) await inEachChannel(runtime, [channel], watch);
    }
  }

  /** Each notifier goes at its own pace, so one that hangs holds up no other. */
  deliver(runtime: Runtime, stop?: AbortSignal): void {
    for (const target of runtime.settings.notify) {
      if (this.#delivering.has(target.name)) continue;
      const delivery = deliverMessages(runtime, target, stop).finally(() =>
        this.#delivering.delete(target.name),
      );
      this.#delivering.set(target.name, delivery);
    }
  }

  async settled(): Promise<void> {
    await Promise.all([this.#watching, ...this.#delivering.values()]);
  }
}
