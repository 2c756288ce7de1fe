import * as z from 'zod';
import { kindOf, placeOf } from '../../destinations/index.ts';
import type { CadenceTime } from '../../domain/schedule/cadence.ts';
import { categoriesOf, weekOf } from '../../domain/schedule/categories.ts';
import { isPaused } from '../../domain/schedule/channel.ts';
import type { DestinationRules } from '../../domain/schedule/destination-rules.ts';
import { HOUR, rfc3339 } from '../../domain/time.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { readChannelState } from '../../store/rows/channels.ts';
import { defineOperation } from '../operation.ts';
import { maybeText, time } from '../views.ts';

const DAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];

const channelSchema = z.object({
  name: z.string(),
  timezone: z.string(),
  destination: z.object({
    type: z.string(),
    handle: maybeText,
    place: z.string(),
    limits: z
      .record(z.string(), z.number())
      .nullable()
      .describe('What its server says of its own limits, where servers differ and it has answered.'),
  }),
  textLimit: z.object({ limit: z.number(), unit: z.string() }).nullable().describe('Of one post.'),
  paused: z.boolean(),
  approval: z.boolean(),
  cards: z.boolean(),
  cadence: z.array(z.string()),
  categories: z
    .array(z.object({ name: z.string(), cadence: z.array(z.string()) }))
    .describe('Those that have slots.'),
  freshness: z.string(),
  freshnessMs: z.number(),
  plannedFor: z.string(),
  postNowPerDay: z.number(),
});

/** The channels of the settings, with nothing that could be a secret. */
export const channels = defineOperation(
  {
    name: 'channels',
    summary: 'List the channels, each with its zone, cadence and destination.',
    details:
      'It also gives the time now, each freshness limit, and whether a channel is paused or asks for approval.',
    scope: 'read',
    asksLimits: true,
    input: {},
    output: { now: time, channels: z.array(channelSchema) },
  },
  async ({ settings, store, clock }) => {
    const tx = new Transaction(store);
    const views = [...settings.channels.values()].map(async ({ name, destination, ...channel }) => ({
      name,
      timezone: channel.timezone,
      destination: {
        type: destination.type,
        handle: kindOf(destination).handleOf?.(destination) ?? null,
        place: placeOf(destination),
        limits: channel.rules.limits.learnt ?? null,
      },
      textLimit: textLimitOf(channel.rules),
      paused: isPaused(await readChannelState(tx, name)),
      approval: channel.approval,
      cards: destination.cards ?? false,
      cadence: channel.slots.map(cadenceText),
      categories: categoriesOf(channel).flatMap((name) =>
        name ? { name, cadence: weekOf(channel, name).slots.map(cadenceText) } : [],
      ),
      freshness: `${channel.freshness / HOUR}h`,
      freshnessMs: channel.freshness,
      plannedFor: channel.plannedFor,
      postNowPerDay: channel.postNowPerDay,
    }));
    return { now: rfc3339(clock.now()), channels: await Promise.all(views) };
  },
);

function textLimitOf({ limits }: DestinationRules) {
  const measured = limits.text?.measure('');
  return measured ? { limit: measured.limit, unit: measured.unit } : null;
}

/** As the settings would have it: "07:30" or "mon-fri 18:00". */
function cadenceText({ days, time }: CadenceTime): string {
  const clock = rfc3339(time).slice(11, 19).replace(/:00$/, '');
  if (days.length === DAYS.length) return clock;
  const names = days.map((day) => DAYS[day - 1]);
  const isRange = days.length > 2 && Math.max(...days) - Math.min(...days) === days.length - 1;
  return `${isRange ? `${names[0]}-${names.at(-1)}` : names.join(',')} ${clock}`;
}
