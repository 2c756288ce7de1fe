import * as z from 'zod';
import { checksumOf } from '../domain/checksum.ts';
import type { Problem } from '../domain/errors.ts';
import { ITEM_STATES, type Item, laneOf } from '../domain/items/item.ts';
import type { StoredImage } from '../domain/items/post.ts';
import { expectedAt, type Plan, predictedAt } from '../domain/planning/planner.ts';
import type { Face } from '../domain/problems/faces.ts';
import { type Finding, type OtherItem, worded } from '../domain/problems/finding.ts';
import { restsUntil } from '../domain/recurring/evergreen.ts';
import { originIdOf } from '../domain/recurring/origin.ts';
import { topicKeyOf } from '../domain/sameness/keys.ts';
import { lastWordOn, SLOT_REASONS, SLOT_STATES, type Slot } from '../domain/slot-run/slot.ts';
import { type Instant, rfc3339 } from '../domain/time.ts';
import { contentSchema, sourceSchema } from '../intake/content.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { channelNamed } from '../settings/schema.ts';

// What scripts see. Apart from the fields of an input row, one that does not apply is null, never missing.

/** RFC 3339, in UTC. */
export const time = z.string().meta({ format: 'date-time' });
export const maybeTime = time.nullable();
export const maybeText = z.string().nullable();

/** Holds a schema to a type of the domain, field for field. */
type ShapeOf<T> = { [Field in keyof Required<T>]: z.ZodType<T[Field]> };

const otherSchema = z.object({
  id: z.string(),
  state: z.enum(ITEM_STATES).optional(),
  at: time.optional(),
  text: z.string().optional(),
} satisfies ShapeOf<OtherItem>);

/** As a face gives them out: it puts a problem's `parts` into its own words, and lists the remedies among them. */
export const problemsSchema = z.array(
  z.object({
    code: z.string(),
    message: z.string(),
    file: z.string().optional(),
    row: z.int().min(1).optional(),
    channel: z.string().optional(),
    itemId: z.string().optional(),
    check: z.string().optional(),
    field: z.string().optional(),
    other: otherSchema.optional(),
    predictedAt: time.optional(),
    remedies: z.array(z.string()).optional(),
  } satisfies ShapeOf<Omit<Problem, 'parts'>>),
);

/** A finding in a list of items or of trail entries, where its sentence is called `reason`. */
export const reasonSchema = z.object({
  code: z.string(),
  check: maybeText,
  reason: z.string(),
  field: maybeText,
  other: otherSchema.nullable(),
  remedies: z.array(z.string()),
});

export function reasonView(found: Finding, face: Face | undefined): z.output<typeof reasonSchema> {
  const { code, check = null, message, field = null, other = null, remedies = [] } = worded(face, found);
  return { code, check, reason: message, field, other, remedies };
}

const NO_REASON = { code: null, check: null, reason: null, field: null, other: null, remedies: [] };
const NO_CHANNEL = { code: 'channel_removed', message: 'Its channel is not in the settings.' };

export const storedImageSchema = z.object({
  hash: z.string(),
  original: z.string(),
  mimeType: z.string(),
  width: z.number(),
  height: z.number(),
  animated: z.literal(true).optional(),
  size: z.number().optional().describe('Of a video or an animated GIF, in bytes.'),
  seconds: z.number().optional(),
  captions: z.record(z.string(), z.string()).optional(),
} satisfies ShapeOf<StoredImage>);

export const itemSchema = z.object({
  id: z.string(),
  channel: z.string(),
  state: z.enum(ITEM_STATES),
  ...contentSchema.shape,
  source: sourceSchema.optional(),
  storedImages: z
    .record(z.string(), storedImageSchema)
    .nullable()
    .describe('The copies of its images and videos, by the path, URL or hash that its content gives each.'),
  file: z
    .object({
      path: maybeText.describe('Its place in the folder that was imported.'),
      notBefore: maybeTime,
      carries: z.array(z.object({ path: z.string(), size: z.number(), hash: z.string() })),
    })
    .optional()
    .describe('Of an article that came as a file: its date, and the files that go out with it.'),
  version: z.string().describe('Changes with its content, its images, its videos or its files.'),
  approved: z.boolean(),
  topicKey: maybeText,
  sourceDate: z.object({ at: time, how: z.string() }).nullable(),
  origin: maybeText.describe('Of an evergreen or recurring item: the id of its first occurrence.'),
  group: maybeText.describe('Of a cross-post: the name that its items share.'),
  lane: z.enum(['pinned', 'planned', 'open', 'evergreen', 'reserve']),
  restsUntil: maybeTime,
  at: maybeTime,
  plannedFor: maybeTime,
  predictedAt: maybeTime,
  estimated: z.boolean().describe('True if predictedAt is far ahead, and counts on all before it going out.'),
  predictedRefusal: reasonSchema
    .extend({ at: time, state: z.enum(ITEM_STATES) })
    .nullable()
    .describe('Set when the forecast says that it will be set aside and not sent.'),
  slotId: maybeText,
  ...reasonSchema.shape,
  code: maybeText.describe('Why it is set aside, or waits.'),
  reason: maybeText,
  publishedAt: maybeTime,
  uri: maybeText,
  unpublished: z
    .object({ at: time, deletedAt: maybeTime })
    .nullable()
    .describe('Set once it has been taken back.'),
});

export type ItemView = z.output<typeof itemSchema>;

export const slotSchema = z.object({
  id: z.string(),
  channel: z.string(),
  at: time,
  oneOff: z.boolean(),
  state: z.enum(SLOT_STATES),
  reason: z.enum(SLOT_REASONS).nullable(),
  code: z.string().describe('Of the last entry of its trail, whose sentence is `detail`.'),
  detail: z.string(),
  itemId: maybeText,
  substituteCycles: z.number(),
  sentAt: maybeTime,
  uri: maybeText,
});

export type SlotView = z.output<typeof slotSchema>;

export const instantView = (instant: Instant | undefined) =>
  instant === undefined ? null : rfc3339(instant);

/**
 * Names what an approver saw. It covers the stored images, since what a URL gives can change, and is too long for
 * a writer to find two texts that share one.
 */
export function versionOf({ content, images = {} }: Pick<Item, 'content' | 'images'>): string {
  const pictures = Object.entries(images).map(([name, { hash, size, original, captions }]) => [
    name,
    size ? [original, captions] : hash,
  ]);
  return checksumOf([content, Object.fromEntries(pictures)]);
}

export function itemView(item: Item, { settings, face }: Runtime, plan?: Plan): ItemView {
  const { topics, channels } = settings;
  const prediction = plan?.predictions.get(item.id);
  const at = plan && expectedAt(plan, item);
  const why =
    item.setAside ?? plan?.waiting.get(item.id) ?? (channels.has(item.channel) ? undefined : NO_CHANNEL);
  const { markdown, ...content } = item.content;
  const { unpublished } = item;
  return {
    id: item.id,
    channel: item.channel,
    state: item.state,
    ...content,
    storedImages: item.images ?? null,
    file: markdown && {
      path: markdown.path ?? null,
      notBefore: instantView(markdown.notBefore),
      carries: (markdown.files ?? []).map(({ path, size, hash }) => ({ path, size, hash })),
    },
    version: versionOf(item),
    approved: item.approved ?? false,
    topicKey: topicKeyOf(item.content, channelNamed(settings, item.channel), topics) ?? null,
    sourceDate: item.dating?.kind === 'dated' ? { at: rfc3339(item.dating.at), how: item.dating.how } : null,
    origin: originIdOf(item) ?? null,
    group: item.group ?? null,
    lane: laneOf(item.placement),
    restsUntil: instantView(restsUntil(item, channelNamed(settings, item.channel))),
    at: instantView(item.placement.at),
    plannedFor: instantView(item.placement.plannedFor),
    predictedAt: instantView(at),
    estimated: at !== (plan && predictedAt(plan, item)),
    predictedRefusal:
      prediction && prediction.state !== 'published'
        ? {
            at: rfc3339(prediction.at),
            state: prediction.state,
            ...reasonView(prediction, face),
          }
        : null,
    slotId: item.slotId ?? null,
    ...(why ? reasonView(why, face) : NO_REASON),
    publishedAt: instantView(item.publishedAt),
    uri: item.uri ?? null,
    unpublished: unpublished
      ? { at: rfc3339(unpublished.at), deletedAt: instantView(unpublished.deletedAt) }
      : null,
  };
}

export const slotView = (slot: Slot, face?: Face): SlotView => ({
  id: slot.id,
  channel: slot.channel,
  at: rfc3339(slot.at),
  oneOff: slot.oneOff,
  state: slot.state,
  reason: slot.reason ?? null,
  code: slot.code,
  detail: worded(face, lastWordOn(slot)).message,
  itemId: slot.itemId ?? null,
  substituteCycles: slot.substituteCycles,
  sentAt: instantView(slot.sentAt),
  uri: slot.uri ?? null,
});
