import { posix } from 'node:path';
import { generateKeyBetween } from 'fractional-indexing';
import * as z from 'zod';
import { sha256 } from '../../domain/checksum.ts';
import type { Engagement } from '../../domain/engagement/counts.ts';
import { ITEM_STATES, type Item, type ItemEvent } from '../../domain/items/item.ts';
import type { Recurrence } from '../../domain/recurring/recurrence.ts';
import { SLOT_STATES, type Slot, type SlotEvent, slotId } from '../../domain/slot-run/slot.ts';
import { idSchema } from '../../intake/fields/common.ts';
import { IMAGE_HASH } from '../../intake/fields/media.ts';
import { FORMAT } from '../../store/engine/port.ts';

export const EXPORT_TYPE = 'slotline-export';
/** An export holds rows, so it shares their format. */
export const EXPORT_FORMAT = FORMAT;

/** A line's checksum vouches for all of it. This checks what keys and file names are made of, and keeps the rest. */
const stored = <T>(shape: z.ZodRawShape) => z.looseObject(shape).transform((value) => value as T);

const instant = z.number().min(-8.64e15).max(8.64e15);
const channelName = z.string().regex(/^[\w-]{1,40}$/);
const recordKey = z.string().regex(/^[\w-]{1,100}$/);
const hash = z.string().regex(IMAGE_HASH);

/** No path of an article may lead out of its destination's folder, or to a hidden file. */
const markdownSchema = z
  .looseObject({
    frontMatter: z.string(),
    extension: z.enum(['md', 'mdx']),
    path: z.string().optional(),
    files: z.array(z.looseObject({ path: z.string(), hash })).optional(),
  })
  .refine(({ path = 'a', files = [] }) =>
    [path, ...files.map((file) => posix.join(path, '..', file.path))].every(
      (each) => !/^\/|(^|[/\\])\./.test(each),
    ),
  );

function isRank(rank: string): boolean {
  try {
    return generateKeyBetween(rank, undefined) > rank;
  } catch {
    return false;
  }
}

const event = (states: readonly string[]) => ({
  seq: z.int(),
  at: instant,
  to: z.enum(states),
  code: z.string(),
  message: z.string(),
});

const copies = z
  .record(
    z.string(),
    z.looseObject({ hash, original: hash, captions: z.record(z.string(), hash).optional() }),
  )
  .optional();

const item = stored<Item>({
  id: idSchema,
  channel: channelName,
  state: z.enum(ITEM_STATES),
  content: z.looseObject({
    text: z.string(),
    markdown: markdownSchema.optional(),
  }),
  images: copies,
  placement: z.looseObject({
    at: instant.optional(),
    plannedFor: instant.optional(),
    restingSince: instant.optional(),
  }),
  origin: z.looseObject({ id: idSchema, recordKey }).optional(),
  group: idSchema.optional(),
  unpublished: z.looseObject({ at: instant, deletedAt: instant.optional() }).optional(),
  rank: z.string().refine(isRank),
  recordKey,
  importedAs: z.array(z.string()),
  added: z.looseObject(event(ITEM_STATES)),
  seq: z.int().min(1),
  publishedAt: instant.optional(),
});

const recurrence = stored<Recurrence>({
  id: idSchema,
  recordKey,
  rule: z.looseObject({ text: z.string().regex(/^[\w=;,+-]+$/), start: instant, last: instant.optional() }),
  pattern: z.looseObject({
    content: z.looseObject({ text: z.string(), markdown: z.never().optional() }),
    images: copies,
    rank: z.string().refine(isRank),
  }),
  made: z.array(instant),
  next: instant.optional(),
});

const isNumbered = (trail: { seq: number }[], first: number, last: number): boolean =>
  trail.length === last - first + 1 && trail.every(({ seq }, index) => seq === first + index);

const slotStory = z
  .object({
    slot: stored<Slot>({
      id: z.string(),
      channel: channelName,
      at: instant,
      state: z.enum(SLOT_STATES).exclude(['scheduled']),
      seq: z.int().min(1),
    }),
    trail: z.array(stored<SlotEvent>(event(SLOT_STATES))),
  })
  .refine(
    ({ slot }) => slot.id === slotId(slot.channel, slot.at),
    "The slot's id is not its channel and time",
  )
  .refine(({ slot, trail }) => isNumbered(trail, 1, slot.seq), "The slot's trail is not whole");

/** An item travels with the slot that holds it, so that no line can leave the two in disagreement. */
const itemRecord = z
  .object({
    type: z.literal('item'),
    item,
    /** From the second entry on: the first is `item.added`. */
    trail: z.array(stored<ItemEvent>(event(ITEM_STATES))),
    heldBy: slotStory.optional(),
    /** It names the place, never the way there: a file must not be able to say where a password is sent. */
    send: z
      .object({ place: z.string(), attempts: z.array(z.object({ seq: z.int(), fence: z.string() })) })
      .optional(),
  })
  .refine(({ item, trail }) => isNumbered(trail, 2, item.seq), "The item's trail is not whole")
  .refine(
    ({ item, heldBy }) =>
      item.slotId === heldBy?.slot.id &&
      (!heldBy || (heldBy.slot.itemId === item.id && heldBy.slot.channel === item.channel)),
    'The item and its slot disagree',
  );

const feedRecord = z.object({
  type: z.literal('feed'),
  key: z.string().regex(/^[0-9a-f]{24}$/),
  readAt: instant,
  seen: z.array(z.string().regex(/^[\w-]{1,64}$/)),
});

const engagement = stored<Engagement>({ itemId: idSchema, publishedAt: instant, askedAt: instant });

export const recordSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal(EXPORT_TYPE), format: z.int().min(1).max(EXPORT_FORMAT), exportedAt: instant }),
  z.object({
    type: z.literal('channel'),
    name: channelName,
    pauses: z.array(z.object({ from: instant, until: instant.optional(), by: z.string().optional() })),
    missedThrough: instant.optional(),
  }),
  z
    .object({ type: z.enum(['image', 'file']), hash, base64: z.string() })
    .refine(
      ({ hash, base64 }) => sha256(Buffer.from(base64, 'base64')) === hash,
      'The copy does not match its hash',
    ),
  z.object({ type: z.literal('video'), hash, size: z.int().positive() }),
  z.object({ type: z.literal('part'), base64: z.string() }),
  itemRecord,
  z.object({ type: z.literal('recurrence'), channel: channelName, recurrence }),
  slotStory.safeExtend({ type: z.literal('slot') }),
  z.object({
    type: z.literal('booking'),
    allowance: z.union([
      z.object({ session: z.string() }),
      z.object({ channel: channelName, day: z.string() }),
    ]),
    slotIds: z.array(z.string()),
  }),
  feedRecord,
  z.object({ type: z.literal('engagement'), channel: channelName, posts: z.array(engagement) }),
  z.object({ type: z.literal('end'), lines: z.int() }),
]);

export type ExportRecord = z.output<typeof recordSchema>;
export type ItemRecord = z.output<typeof itemRecord>;
export type FeedRecord = z.output<typeof feedRecord>;
export type SlotStory = z.output<typeof slotStory>;
