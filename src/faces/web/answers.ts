import * as z from 'zod';
import { ITEM_STATES } from '../../domain/items/item.ts';
import { SLOT_STATES } from '../../domain/slot-run/slot.ts';
import type { Offer } from '../../operations/remote/offer.ts';
import { SCOPES } from '../../store/rows/tokens.ts';

// The fields that a client may rely on, for the OpenAPI document. An answer may hold more.

const text = z.string();
const maybeText = text.nullable();
const time = z.iso.datetime();
const maybeNumber = z.number().nullable();
const listOf = (shape: z.ZodRawShape) => z.array(z.object(shape));

const problems = listOf({
  message: text,
  row: z.int().min(1).optional(),
  itemId: text.optional(),
  check: text.optional(),
  predictedAt: time.optional(),
});

export const refusalSchema = z.object({ ok: z.literal(false), problems });

export const storedImageSchema = z.object({
  hash: text,
  mimeType: text,
  width: z.number(),
  height: z.number(),
});

const item = z.object({
  id: text,
  channel: text,
  state: z.enum(ITEM_STATES),
  text,
  version: text,
  approved: z.boolean(),
  lane: z.enum(['pinned', 'planned', 'open', 'reserve']),
  at: time.nullable(),
  plannedFor: time.nullable(),
  predictedAt: time.nullable(),
  publishedAt: time.nullable(),
  storedImages: z.record(text, storedImageSchema).nullable(),
  slotId: maybeText,
  topicKey: maybeText,
  check: maybeText,
  reason: maybeText,
  uri: maybeText,
});

const forecastSlot = z.object({
  id: text,
  channel: text,
  at: time,
  state: z.enum(SLOT_STATES),
  reason: maybeText,
  itemId: maybeText,
});

const slot = forecastSlot.extend({ substituteCycles: z.number(), sentAt: time.nullable(), uri: maybeText });

const taken = { added: z.number(), updated: z.number(), skipped: z.number(), items: z.array(item) };
const changed = { changed: z.boolean(), item };
const switched = { channels: listOf({ name: text, paused: z.boolean() }) };

const SHAPES: Record<string, z.ZodRawShape> = {
  channels: {
    now: time,
    scopes: z.array(z.enum(SCOPES)),
    channels: listOf({
      name: text,
      timezone: text,
      destination: z.object({ type: text, handle: maybeText, place: text }),
      paused: z.boolean(),
      approval: z.boolean(),
      cards: z.boolean(),
      cadence: z.array(text),
      freshness: text,
    }),
  },
  forecast: {
    slots: z.array(forecastSlot),
    refusals: listOf({ itemId: text, at: time, check: maybeText, reason: text }),
    waiting: listOf({ itemId: text, check: text, reason: text }),
    channels: listOf({ name: text, gaps: z.number(), daysOfStock: maybeNumber, hoursBehind: z.number() }),
  },
  queue: { items: z.array(item) },
  slots: { slots: z.array(slot) },
  trail: {
    slot: slot.nullable(),
    item: item.nullable(),
    events: listOf({
      seq: z.number(),
      at: time,
      by: maybeText,
      from: maybeText,
      to: text,
      itemId: maybeText,
      check: maybeText,
      reason: text,
    }),
  },
  headlines: { items: listOf({ id: text, state: z.enum(ITEM_STATES), headline: text }) },
  report: {
    fillRate: maybeNumber,
    unaidedRate: maybeNumber,
    latenessMs: z.object({ median: maybeNumber, p95: maybeNumber, max: maybeNumber }),
    breaches: z.record(text, z.number()),
  },
  news: {
    stories: listOf({
      title: text,
      source: z.object({ url: text, publishedAt: text.optional(), evidence: text }),
      submittedAt: time,
      fresh: z.boolean(),
      freshUntil: time.nullable(),
      covered: z.boolean(),
    }),
  },
  preview: { itemId: text, destination: text, at: time, payload: z.unknown() },
  add: taken,
  swap: taken,
  'post-now': { slot },
  edit: changed,
  move: changed,
  cancel: changed,
  hold: changed,
  release: changed,
  approve: changed,
  pause: switched,
  resume: switched,
  resolve: { slot },
};

export const answerSchemaOf = (name: string, { scope, list }: Offer) =>
  z.object({
    ok: z.literal(true),
    ...(scope !== 'read' && { dryRun: z.boolean() }),
    ...SHAPES[name],
    ...(list && { total: z.number(), nextOffset: maybeNumber }),
    warnings: problems.optional(),
  });
