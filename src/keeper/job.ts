import type { Feed } from '../domain/feeds/feed.ts';
import type { NotifierTarget } from '../domain/notices/notifier.ts';
import type { Channel } from '../domain/schedule/channel.ts';
import type { Runtime } from '../runtime/runtime.ts';

/** Something that the keeper does again and again. It may be cut short, or run twice at once, and must not mind. */
export type Job = SlotJob | SideJob;

interface Declared {
  /** How often it runs on each host. On AWS a round comes once a minute, and every read is billed. */
  every: { local: number; aws: number };
}

/**
 * A job that slots depend on. It runs first in a round, and the heartbeat names the channels on which it failed.
 * It also runs in a channel that has left the settings but still has rows.
 */
export interface SlotJob extends Declared {
  scope: 'channel';
  /** On one machine it takes the channel's turn, before or after the steps that are due. So it must be quick. */
  urgency: 'before_steps' | 'after_steps';
  /** Set to run in every round in which the channel has a slot open, whatever `every` says. */
  whileSlotOpen?: true;
  run(runtime: Runtime, channel: Channel): Promise<unknown>;
}

/** A job that no slot waits for. It runs once for each channel, notifier or feed, or once for the whole. */
export type SideJob = Declared & {
  /** What it does, in words that follow "The keeper could not". */
  does: string;
  /**
   * `beside_steps` is for a job that mostly waits on the network. `when_quiet` is for one that takes the processor:
   * one machine puts it off while a step is running or about to.
   */
  urgency: 'beside_steps' | 'when_quiet';
} & (
    | { scope: 'channel'; run(runtime: Runtime, channel: Channel, mayGoOn: MayGoOn): Promise<unknown> }
    | { scope: 'notifier'; run(runtime: Runtime, target: NotifierTarget, mayGoOn: MayGoOn): Promise<unknown> }
    | { scope: 'feed'; run(runtime: Runtime, feed: Feed, mayGoOn: MayGoOn): Promise<unknown> }
    | { scope: 'whole'; run(runtime: Runtime, mayGoOn: MayGoOn): Promise<unknown> }
  );

/** A long job asks this between its pieces of work. Told no, it returns, and leaves the rest to its next run. */
export type MayGoOn = () => Promise<boolean>;

export const isSlotJob = (job: Job): job is SlotJob =>
  job.urgency === 'before_steps' || job.urgency === 'after_steps';

export const isSideJob = (job: Job): job is SideJob => !isSlotJob(job);
