import type { Objection } from '../gates/gate.ts';
import type { Finding } from '../problems/finding.ts';
import type { Part, Sentence } from '../problems/sentence.ts';
import type { Channel } from '../schedule/channel.ts';
import { type Instant, rfc3339 } from '../time.ts';

export const SLOT_STATES = [
  'scheduled',
  'in_flight',
  'substitute_search',
  'unconfirmed',
  'published',
  'substituted',
  'breached',
  'skipped',
] as const;
export type SlotState = (typeof SLOT_STATES)[number];

/** A state lists itself where the trail may record something that does not change it. */
const TRANSITIONS: Record<SlotState, readonly SlotState[]> = {
  scheduled: ['scheduled', 'in_flight', 'substitute_search', 'breached', 'skipped'],
  in_flight: [
    'in_flight',
    'substitute_search',
    'published',
    'substituted',
    'unconfirmed',
    'breached',
    'skipped',
  ],
  substitute_search: ['substitute_search', 'in_flight', 'breached', 'skipped'],
  unconfirmed: ['published', 'substituted', 'breached'],
  published: [],
  substituted: [],
  breached: [],
  skipped: [],
};

export const BREACH_REASONS = [
  'no_candidate',
  'substitutes_exhausted',
  'refused',
  'destination_down',
  'login_failed',
  'missed',
] as const;
export type BreachReason = (typeof BREACH_REASONS)[number];

const SKIP_REASONS = ['paused', 'withdrawn', 'channel_removed'] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

export const SLOT_REASONS = [...BREACH_REASONS, ...SKIP_REASONS];

export interface Slot {
  id: string;
  channel: string;
  at: Instant;
  /** Made by a pin off the cadence. It takes no substitutes. */
  oneOff: boolean;
  state: SlotState;
  /** The sequence number of the last entry of its trail. */
  seq: number;
  /** That entry's code, sentence and check. `lastWordOn` puts them together. */
  code: string;
  detail: string;
  parts?: Part[];
  check?: string;
  reason?: BreachReason | SkipReason;
  /** The item it holds, or ended with. */
  itemId?: string;
  substituteCycles: number;
  /** How many candidates the present search has passed over or filtered out. */
  excluded: number;
  /** Set when there is nothing to do but look again at the slot's time. */
  resting?: true;
  /** Set once it has said that it has nothing to send. */
  warned?: true;
  /** Set once the item it holds has passed the drafting checks, and cleared to send it through them again. */
  checked?: true;
  /** What the destination prepared for that item, and which destination that was. */
  preparation?: { value: unknown; place: string };
  /** When its next step is due. The keeper restarts a slot that is long past it. */
  dueAt: Instant;
  /** The time for which the timer of its latest execution is known to be set. */
  timerAt?: Instant;
  restarts: number;
  /** How often the destination has failed it, and how it failed last. */
  trouble?: Sentence & { count: number; cause: 'destination_down' | 'login_failed' };
  /** When it last tried to send the item it holds. */
  sentAt?: Instant;
  uri?: string;
}

export interface SlotEvent extends Finding {
  seq: number;
  at: Instant;
  by?: string;
  from?: SlotState;
  to: SlotState;
  itemId?: string;
  /** What a gate or the destination had against the item, if that led to this entry. */
  objection?: Objection;
  /** How many candidates it stands for, if it counts those that are not listed. */
  count?: number;
}

/** One entry of a trail, and the fields of the slot that change with it. */
export interface Move extends Omit<SlotEvent, 'seq' | 'at' | 'by' | 'from' | 'to'> {
  to?: SlotState;
  set?: Partial<
    Omit<Slot, 'id' | 'channel' | 'at' | 'state' | 'seq' | 'code' | 'detail' | 'parts' | 'check'>
  >;
}

/** The only way to change a stored slot: it refuses an illegal transition, and yields the entry to store with it. */
export function advance(slot: Slot, move: Move, now: Instant): [Slot, SlotEvent] {
  const { to: _to, set: _set, ...entry } = move;
  const moved = afterMove(slot, move);
  const { seq, state: to } = moved;
  return [moved, { seq, at: now, from: seq === 1 ? undefined : slot.state, to, ...entry }];
}

/** The same for a plan, which keeps no trail. */
export function afterMove(slot: Slot, move: Move): Slot {
  const { to = slot.state, set, code, message: detail, parts, check } = move;
  if (!TRANSITIONS[slot.state].includes(to)) {
    throw new Error(`Slot ${slot.id} cannot go from ${slot.state} to ${to}.`);
  }
  return { ...slot, ...set, state: to, seq: slot.seq + 1, code, detail, parts, check };
}

/** A slot that is not stored yet. Storing it writes the first entry of its trail. */
export function newSlot(channel: Channel, at: Instant, oneOff: boolean, now: Instant): Slot {
  return {
    id: slotId(channel.name, at),
    channel: channel.name,
    at,
    oneOff,
    state: 'scheduled',
    seq: 0,
    code: 'scheduled',
    detail: oneOff ? 'Scheduled as a one-off, for a pinned item.' : 'Scheduled from the cadence.',
    substituteCycles: 0,
    excluded: 0,
    dueAt: Math.max(now, at - channel.lead),
    restarts: 0,
  };
}

export const lastWordOn = ({ code, detail, parts, check }: Slot): Finding => ({
  code,
  message: detail,
  parts,
  check,
});

export const isFinal = (slot: Slot): boolean => TRANSITIONS[slot.state].length === 0;

export const isFilled = (slot: Slot): boolean => slot.state === 'published' || slot.state === 'substituted';

/** No send starts at or after this instant. */
export const deadlineOf = (slot: Pick<Slot, 'at'>, channel: Channel): Instant => slot.at + channel.grace;

export const slotId = (channel: string, at: Instant): string =>
  `${channel}-${rfc3339(at).replace(/[-:]/g, '')}`;

export function parseSlotId(id: string): { channel: string; at: Instant } | undefined {
  const [, channel, year, month, dayAndHour, minute, second] =
    /^(.+)-(\d{4})(\d\d)(\d\dT\d\d)(\d\d)(\d\dZ)$/.exec(id) ?? [];
  const at = Date.parse(`${year}-${month}-${dayAndHour}:${minute}:${second}`);
  return channel && !Number.isNaN(at) ? { channel, at } : undefined;
}

/** Step Functions never lets a name be used twice, so each restart gets its own. */
export const executionName = (slot: Slot): string =>
  slot.restarts === 0 ? slot.id : `${slot.id}-r${slot.restarts}`;

/** A slot cannot have been missed before its time. That was recorded by a clock set ahead, and counts for nothing. */
export const isPremature = (slot: Slot, now: Instant): boolean => slot.reason === 'missed' && slot.at > now;
