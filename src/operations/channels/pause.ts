import * as z from 'zod';
import type { Problem } from '../../domain/errors.ts';
import { firstToRefuse } from '../../domain/gates/index.ts';
import { plan } from '../../domain/planning/planner.ts';
import { finding } from '../../domain/problems/finding.ts';
import { say } from '../../domain/problems/sentence.ts';
import { type Channel, type ChannelState, isPaused, paused, resumed } from '../../domain/schedule/channel.ts';
import { localTime } from '../../domain/schedule/local-time.ts';
import type { Instant } from '../../domain/time.ts';
import { refuseOldName } from '../../runtime/rename/outdated.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { transact } from '../../runtime/work.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { bumpRevision, readChannelState, readSendLock, saveChannelState } from '../../store/rows/channels.ts';
import { listItems } from '../../store/rows/items.ts';
import { WHOLE } from '../../store/rows/queue/snapshot.ts';
import { replan } from '../changes/batch.ts';
import { type Definition, defineOperation } from '../operation.ts';
import { readerOf } from '../reports/outlook.ts';
import { channelFilter, channelsIn } from '../scope.ts';
import { problemsSchema } from '../views.ts';

type Warn = (runtime: Runtime, channel: Channel, state: ChannelState) => Promise<Problem[]>;

const common = {
  scope: 'write',
  input: { channel: channelFilter },
  output: {
    channels: z.array(z.object({ name: z.string(), paused: z.boolean() })),
    warnings: problemsSchema,
  },
} satisfies Partial<Definition>;

/** The switch is written before anything is read for the warnings, since a pause may be racing a send. */
const switchTo =
  (next: (state: ChannelState, now: Instant, by?: string) => ChannelState, warn: Warn) =>
  async (runtime: Runtime, input: { channel?: string }) => {
    const channels = await channelsIn(runtime, input.channel);
    const states = await transact(runtime, async (work) => {
      const states = new Map<Channel, ChannelState>();
      for (const channel of channels) {
        const stored = await readChannelState(work.tx, channel.name);
        refuseOldName(runtime, stored);
        const state = next(stored, work.now(), runtime.actor);
        saveChannelState(work.tx, state);
        bumpRevision(work.tx, channel.name);
        states.set(channel, state);
        await work.commitIfFull();
      }
      return states;
    });
    await replan(runtime, channels);
    const warnings = [];
    for (const [channel, state] of states) warnings.push(await warn(runtime, channel, state));
    const switched = [...states.values()].map((state) => ({ name: state.name, paused: isPaused(state) }));
    return { channels: switched, warnings: warnings.flat() };
  };

export const pause = defineOperation(
  { name: 'pause', summary: 'Stop a channel, or all. Its slots are skipped, and its items wait.', ...common },
  switchTo(paused, pauseWarnings),
);

/** An agent may stop a channel, but a person's pause is not an agent's to undo. */
export const resume = defineOperation(
  { name: 'resume', summary: 'Restart a channel, or all.', faces: ['cli', 'http'], ...common },
  switchTo(resumed, resumeWarnings),
);

async function pauseWarnings({ store }: Runtime, channel: Channel): Promise<Problem[]> {
  const tx = new Transaction(store);
  const lock = await readSendLock(tx, channel.name);
  const perishable = (await listItems(tx, channel.name, 'queued')).flatMap((item) => {
    const first = firstToRefuse(item, channel);
    if (!first) return [];
    const message = `It goes stale on ${localTime(first.after, channel.timezone)}, whether or not the channel is paused.`;
    return { code: 'going_stale', itemId: item.id, check: first.check, message };
  });
  return [
    ...(lock
      ? [{ code: 'send_begun', itemId: lock.itemId, message: 'Its send had begun, and may have landed.' }]
      : []),
    ...perishable,
  ];
}

async function resumeWarnings(runtime: Runtime, channel: Channel, state: ChannelState): Promise<Problem[]> {
  const now = runtime.clock.now();
  const { predictions } = await plan({ ...(await readerOf(runtime, channel, now)(WHOLE)), state }, now);
  return [...predictions]
    .filter(([, prediction]) => prediction.state !== 'published')
    .map(([itemId, prediction]) => ({
      itemId,
      ...finding('will_be_set_aside', say`It will be ${prediction.state}. ${prediction}`, {
        check: prediction.check,
      }),
    }));
}
