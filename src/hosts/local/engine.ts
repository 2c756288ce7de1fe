import { setImmediate } from 'node:timers/promises';
import { Failure } from '../../domain/errors.ts';
import { parseSlotId } from '../../domain/slot-run/slot.ts';
import type { Instant } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { channelNamed } from '../../settings/schema.ts';
import type { Execution, Executions } from './executions.ts';
import { Round, type Turn } from './round.ts';
import { SideJobs } from './side-jobs.ts';
import { runToWait } from './stepper.ts';
import { type WakeEarly, wakeEarlyAmong } from './wake-early.ts';

/** How soon it notices a timer that another process has set, or a change of the settings. */
const POLL_INTERVAL = 200;

/**
 * Plays the parts of Scheduler and Step Functions on one machine. Channels run side by side, so a slow
 * destination holds up only its own; within a channel, slots take turns in the order of their times.
 */
export class Engine {
  readonly #currentRuntime: () => Runtime;
  readonly #executions: Executions;
  readonly #wakeEarly: WakeEarly;
  readonly #working = new Map<string, Promise<void>>();
  readonly #round = new Round();
  readonly #sideJobs = new SideJobs();
  #stop?: AbortSignal;
  #failures = 0;
  #isBehind = false;

  /** `currentRuntime` returns a new object whenever the settings have changed. */
  constructor(currentRuntime: () => Runtime, executions: Executions) {
    this.#currentRuntime = currentRuntime;
    this.#executions = executions;
    this.#wakeEarly = wakeEarlyAmong(executions);
  }

  /** Takes every step that is due, and waits for none that is not. Only then does it run the side jobs. */
  async runDue(): Promise<{ failures: number }> {
    const before = this.#failures;
    const runtime = this.#currentRuntime();
    for (const name of await this.#channelsWithWork(runtime)) this.#start(runtime, name);
    await Promise.all(this.#working.values());
    await this.#sideJobs.runDue(runtime);
    return { failures: this.#failures - before };
  }

  /** Runs until `stop`, and then lets the steps under way finish. */
  async run(stop: AbortSignal): Promise<void> {
    this.#stop = stop;
    while (!stop.aborted) {
      const runtime = this.#currentRuntime();
      if (stop.aborted) break;
      const now = runtime.clock.now();
      let wakeAt = now + POLL_INTERVAL;
      await this.#survive(runtime, 'The engine could not look for work.', async () => {
        await this.#startInTurns(runtime, now);
        wakeAt = this.#isBehind ? now : this.#nextLook(now);
      });
      this.#sideJobs.startDue(runtime, stop, (span) => this.#isQuiet(runtime, span));
      // Measured afresh, so that a clock set back does not put the engine to sleep for the difference.
      await runtime.clock.sleepUntil(Math.min(wakeAt, runtime.clock.now() + POLL_INTERVAL));
    }
    await Promise.all(this.#working.values());
    await this.#sideJobs.settled();
  }

  /**
   * Starts a channel in each turn of the event loop, so that timers and sockets are heard between any two. It
   * breaks off when something else falls due, which may be more urgent than the rest.
   */
  async #startInTurns(runtime: Runtime, now: Instant): Promise<void> {
    const names = await this.#channelsWithWork(runtime);
    this.#isBehind = names.length > 0;
    for (const name of names) {
      this.#start(runtime, name);
      await setImmediate();
      if (this.#stop?.aborted || runtime.clock.now() >= this.#nextLook(now)) return;
    }
    this.#isBehind = false;
  }

  #nextLook(last: Instant): Instant {
    return Math.min(last + POLL_INTERVAL, this.#executions.nextWake(last) ?? Number.POSITIVE_INFINITY);
  }

  /** Whether no step is running, or due within `span`. */
  #isQuiet({ clock }: Runtime, span: number): boolean {
    if (this.#isBehind || this.#working.size > 0) return false;
    const now = clock.now();
    return (this.#executions.nextWake(now) ?? Number.POSITIVE_INFINITY) > now + span;
  }

  /** Takes the due steps of one slot and no other, or waits a moment if there are none that it may take. */
  async attend(slotId: string): Promise<void> {
    const runtime = this.#currentRuntime();
    const now = runtime.clock.now();
    const channel = parseSlotId(slotId)?.channel ?? '';
    // This does nothing to an execution that is under way, and replaces one that has died.
    await this.#executions.set({ name: slotId, slotId, at: now });
    const ran =
      this.#executions.nextDue(channel, now, slotId) && (await this.#drain(runtime, channel, slotId));
    if (this.#failures > 0)
      throw new Failure('outside', `${slotId} could not be run. \`slotline run\` takes it up.`);
    if (!ran) await runtime.clock.sleepUntil(now + POLL_INTERVAL);
  }

  /** The channels that are free and have something to do: those with due steps, then those that await the keeper. */
  async #channelsWithWork(runtime: Runtime): Promise<string[]> {
    const now = runtime.clock.now();
    const awaitingKeeper = await this.#round.waiting(runtime, now);
    const names = new Set([...this.#executions.dueChannels(now), ...awaitingKeeper]);
    return [...names].filter((name) => !this.#working.has(name));
  }

  #start(runtime: Runtime, name: string): void {
    const channel = channelNamed(runtime.settings, name);
    const work = this.#work(runtime, name, this.#round.takeTurn(runtime, channel));
    this.#working.set(
      name,
      work.finally(() => this.#working.delete(name)),
    );
  }

  /** Takes a channel's due steps, with the keeper's jobs on either side if the channel has its turn in a round. */
  async #work(runtime: Runtime, channel: string, turn: Turn | undefined): Promise<void> {
    if (turn && !(await turn('before_steps'))) this.#countFailure();
    await this.#survive(runtime, `Work on channel ${channel} failed, and will be tried again.`, async () => {
      if (!(await this.#drain(runtime, channel)) || !turn) return;
      if (!(await turn('after_steps'))) this.#countFailure();
      await this.#drain(runtime, channel);
    });
  }

  /** Runs the channel's due executions. It returns false if it left some to another process, or to the next start. */
  async #drain(runtime: Runtime, channel: string, slotId?: string): Promise<boolean> {
    const nextDue = () => this.#executions.nextDue(channel, runtime.clock.now(), slotId);
    if (!nextDue()) return true;
    if (!this.#executions.lease(channel, runtime.clock.now())) return false;
    try {
      for (let execution = nextDue(); execution; execution = nextDue()) {
        if (this.#stop?.aborted) return false;
        await this.#runUntilWait(runtime, execution);
      }
      return true;
    } finally {
      this.#executions.release(channel);
    }
  }

  /** The cursor is stored only at a wait. Repeating the steps since then after a crash is harmless. */
  async #runUntilWait(runtime: Runtime, execution: Execution): Promise<void> {
    const survived = await this.#survive(runtime, `Execution ${execution.name} failed.`, async () => {
      const wakeEarly = this.#wakeEarly(runtime, execution);
      const cursor = await runToWait({ ...runtime, wakeEarly }, execution);
      if (cursor) this.#executions.save(execution.name, cursor);
      else this.#executions.finish(execution.name);
    });
    if (!survived) this.#executions.finish(execution.name);
  }

  async #survive(runtime: Runtime, message: string, task: () => Promise<unknown>): Promise<boolean> {
    try {
      await task();
      return true;
    } catch (error) {
      this.#countFailure();
      runtime.observer.error(message, error);
      return false;
    }
  }

  #countFailure(): void {
    this.#failures++;
    this.#round.repeatSoon();
  }
}
