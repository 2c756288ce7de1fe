import * as z from 'zod';
import { headlineOf } from '../../domain/items/headline.ts';
import { ITEM_STATES } from '../../domain/items/item.ts';
import { crowdedOut, passedOver } from '../../domain/planning/crowded-out.ts';
import type { Plan } from '../../domain/planning/planner.ts';
import { countUnapproved, type Snapshot } from '../../domain/planning/snapshot.ts';
import type { Face } from '../../domain/problems/faces.ts';
import { originIdOf } from '../../domain/recurring/origin.ts';
import { cadenceTimes } from '../../domain/schedule/cadence.ts';
import { categoryAt, weekOf } from '../../domain/schedule/categories.ts';
import { isPaused } from '../../domain/schedule/channel.ts';
import { isFilled } from '../../domain/slot-run/slot.ts';
import { DAY, HOUR, type Instant, rfc3339 } from '../../domain/time.ts';
import { strandedWarnings } from '../channels/stranded.ts';
import { defineOperation } from '../operation.ts';
import { channelFilter, channelsIn, idleWarnings } from '../scope.ts';
import {
  instantView,
  itemSchema,
  maybeText,
  maybeTime,
  problemsSchema,
  reasonSchema,
  reasonView,
  slotSchema,
  time,
} from '../views.ts';
import { lookAt, readerOf } from './outlook.ts';
import { comingSlots, depthFor } from './stock.ts';
import { emptyCategories, stockShape, stockView, tenths } from './stock-view.ts';

const output = {
  slots: z.array(
    slotSchema.pick({ id: true, channel: true, at: true, reason: true, itemId: true }).extend({
      state: slotSchema.shape.state.describe('How the slot is expected to end.'),
      category: maybeText.describe('The category that the slot takes.'),
      origin: itemSchema.shape.origin,
      text: maybeText,
      plannedFor: maybeTime,
    }),
  ),
  refusals: z.array(
    z.object({
      itemId: z.string(),
      channel: z.string(),
      at: time,
      state: z.enum(ITEM_STATES),
      ...reasonSchema.shape,
    }),
  ),
  waiting: z.array(reasonSchema.extend({ itemId: z.string(), channel: z.string() })),
  channels: z.array(
    z.object({
      name: z.string(),
      timezone: z.string(),
      paused: z.boolean(),
      ...stockShape,
      awaitingApproval: z
        .number()
        .describe('In a long queue it leaves out the far pins, and "waiting" lists only the first.'),
      hoursBehind: z
        .number()
        .describe('The most that any labelled item will go out after the slot that its label points to.'),
    }),
  ),
  warnings: problemsSchema,
};

export const forecast = defineOperation(
  {
    name: 'forecast',
    summary: 'Show what goes out when, and where the gaps are.',
    details:
      'A slot with state "breached" and no itemId is a gap, which one more queued item fills. "channels" counts the gaps and the days of stock, "refusals" lists items that a gate will stop, and "waiting" those that wait for approval, for another item or for a free slot.',
    scope: 'read',
    input: {
      channel: channelFilter,
      days: z
        .number('give a number above 0 and up to 3660.')
        .positive()
        .max(3660)
        .default(7)
        .describe('How far ahead.'),
    },
    output,
    paged: 'slots',
    stamped: true,
  },
  async (runtime, { channel: name, days }) => {
    const now = runtime.clock.now();
    const until = now + days * DAY;
    const parts = [];
    const channels = await channelsIn(runtime, name);
    for (const channel of channels) {
      if (channel.removed) continue;
      const question = { until, depth: depthFor(channel, now, until) };
      const { snapshot, plan } = await lookAt(readerOf(runtime, channel, now), now, question);
      parts.push(describe(snapshot, plan, now, until, runtime.face));
    }
    const inTimeOrder = <T extends { at: string }>(list: T[]) =>
      list.sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
    return {
      slots: inTimeOrder(parts.flatMap((part) => part.slots)),
      refusals: inTimeOrder(parts.flatMap((part) => part.refusals)),
      waiting: parts.flatMap((part) => part.waiting),
      channels: parts.map((part) => part.summary),
      warnings: [
        ...parts.flatMap(({ summary }) => emptyCategories(summary.name, summary)),
        ...(await idleWarnings(runtime, channels)),
        ...(await strandedWarnings(runtime)),
      ],
    };
  },
);

function describe(snapshot: Snapshot, planned: Plan, now: Instant, until: Instant, face: Face | undefined) {
  const { channel, state, items } = snapshot;
  const { predictions, waiting } = planned;
  const byId = new Map([...items, ...planned.foreseen.values()].map((item) => [item.id, item]));
  const coming = comingSlots(planned, channel, now);
  const shown = coming.filter(({ at }) => at <= until);
  const views = shown.map((slot) => {
    const item = isFilled(slot) ? byId.get(slot.itemId ?? '') : undefined;
    return {
      id: slot.id,
      channel: channel.name,
      at: rfc3339(slot.at),
      state: slot.state,
      reason: slot.reason ?? null,
      category: categoryAt(channel, slot.at) ?? null,
      itemId: item?.id ?? null,
      origin: (item && originIdOf(item)) ?? null,
      text: item ? headlineOf(item.content) : null,
      plannedFor: instantView(item?.placement.plannedFor),
    };
  });
  const refusals = [...predictions]
    .filter(([, prediction]) => prediction.state !== 'published')
    .map(([itemId, prediction]) => ({
      itemId,
      channel: channel.name,
      at: rfc3339(prediction.at),
      state: prediction.state,
      ...reasonView(prediction, face),
    }));

  const lags = coming.filter(isFilled).map(({ at, itemId = '' }) => {
    const label = byId.get(itemId)?.placement.plannedFor;
    // Waiting for the first slot after its label is not being behind.
    const week = weekOf(channel, categoryAt(channel, at));
    return label === undefined ? 0 : at - (cadenceTimes(week, label).next().value ?? at);
  });
  const summary = {
    name: channel.name,
    timezone: channel.timezone,
    paused: isPaused(state),
    ...stockView(snapshot, planned, now, until),
    awaitingApproval: countUnapproved(snapshot),
    hoursBehind: tenths(lags.reduce((a, b) => Math.max(a, b), 0) / HOUR),
  };
  const stuck = new Map([
    ...[...waiting].filter(([id]) => !predictions.has(id)),
    ...crowdedOut(snapshot, planned, until),
    ...passedOver(snapshot, planned, until),
  ]);
  return {
    slots: views,
    refusals,
    waiting: [...stuck].map(([itemId, why]) => ({ itemId, channel: channel.name, ...reasonView(why, face) })),
    summary,
  };
}
