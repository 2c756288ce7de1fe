import * as z from 'zod';
import { pinsOf } from '../../domain/planning/snapshot.ts';
import { isOnCadence } from '../../domain/schedule/cadence.ts';
import { newSlot, SLOT_STATES, type Slot } from '../../domain/slot-run/slot.ts';
import { DAY } from '../../domain/time.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { listPinned } from '../../store/rows/items.ts';
import { listSlots } from '../../store/rows/slots.ts';
import { defineOperation } from '../operation.ts';
import { channelFilter, channelsIn, idleWarnings } from '../scope.ts';
import { problemsSchema, slotSchema, slotView } from '../views.ts';
import { periodShape, readPeriod } from './period.ts';

/** The stored slots, and those that pins have reserved further ahead than the keeper writes. */
export const slots = defineOperation(
  {
    name: 'slots',
    summary: 'List slots and how each ended: by default the last 7 days and what is planned.',
    scope: 'read',
    input: {
      channel: channelFilter,
      state: z.array(z.enum(SLOT_STATES)).optional().describe('Only these.'),
      minCycles: z.int().min(0).default(0).describe('Only slots that searched for a substitute this often.'),
      ...periodShape,
    },
    output: { slots: z.array(slotSchema), warnings: problemsSchema },
    paged: 'slots',
    stamped: true,
  },
  async (runtime, { channel: name, state: states = SLOT_STATES, minCycles, ...period }) => {
    const tx = new Transaction(runtime.store);
    const now = runtime.clock.now();
    const lists: Slot[][] = [];
    const channels = await channelsIn(runtime, name);
    for (const channel of channels) {
      const { since = 0, until } = readPeriod(period, 7 * DAY, channel, now);
      const stored = await listSlots(tx, channel.name, since, until);
      const written = new Set(stored.map(({ at }) => at));
      const pins = pinsOf(await listPinned(tx, channel.name, until));
      const reserved = pins.filter((at) => at > Math.max(now, since) && !written.has(at));
      lists.push(
        stored,
        reserved.map((at) => newSlot(channel, at, !isOnCadence(channel, at), now)),
      );
    }
    const wanted = lists
      .flat()
      .filter((slot) => states.includes(slot.state) && slot.substituteCycles >= minCycles);
    return {
      slots: wanted.sort((a, b) => a.at - b.at).map((slot) => slotView(slot, runtime.face)),
      warnings: await idleWarnings(runtime, channels),
    };
  },
);
