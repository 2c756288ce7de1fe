import { checksumOf } from '../domain/checksum.ts';
import { type Item, laneOf } from '../domain/items/item.ts';
import { type Plan, predictedAt } from '../domain/planning/planner.ts';
import { topicKeyOf } from '../domain/sameness/piece.ts';
import type { Slot } from '../domain/slot-run/slot.ts';
import { type Instant, rfc3339 } from '../domain/time.ts';
import type { Settings } from '../settings/schema.ts';

// What scripts see. Apart from the fields of an input row, one that does not apply is null, never missing.

export const instantView = (instant: Instant | undefined) =>
  instant === undefined ? null : rfc3339(instant);

/**
 * Names what an approver saw. It covers the stored images, since what a URL gives can change, and is too long for
 * a writer to find two texts that share one.
 */
export function versionOf({ content, images = {} }: Item): string {
  const pictures = Object.entries(images).map(([name, { hash }]) => [name, hash]);
  return checksumOf([content, Object.fromEntries(pictures)]);
}

export function itemView(item: Item, { topics, channels }: Settings, plan?: Plan) {
  const prediction = plan?.predictions.get(item.id);
  const waiting = plan?.waiting.get(item.id);
  const { markdown: _, ...content } = item.content;
  return {
    id: item.id,
    channel: item.channel,
    state: item.state,
    ...content,
    /** The copies of its images, by the path, URL or hash that its content gives each. */
    storedImages: item.images ?? null,
    version: versionOf(item),
    approved: item.approved ?? false,
    topicKey: topicKeyOf(item.content, topics) ?? null,
    sourceDate: item.dating?.kind === 'dated' ? { at: rfc3339(item.dating.at), how: item.dating.how } : null,
    lane: laneOf(item.placement),
    at: instantView(item.placement.at),
    plannedFor: instantView(item.placement.plannedFor),
    predictedAt: instantView(plan && predictedAt(plan, item)),
    /** Set when the forecast says that it will be set aside and not sent. */
    predictedRefusal:
      prediction && prediction.state !== 'published'
        ? {
            at: rfc3339(prediction.at),
            state: prediction.state,
            check: prediction.check ?? null,
            reason: prediction.reason,
          }
        : null,
    slotId: item.slotId ?? null,
    check: item.check ?? waiting?.check ?? null,
    reason:
      item.reason ??
      waiting?.reason ??
      (channels.has(item.channel) ? null : 'Its channel is not in the settings.'),
    publishedAt: instantView(item.publishedAt),
    uri: item.uri ?? null,
  };
}

export type ItemView = ReturnType<typeof itemView>;

export const slotView = (slot: Slot) => ({
  id: slot.id,
  channel: slot.channel,
  at: rfc3339(slot.at),
  oneOff: slot.oneOff,
  state: slot.state,
  reason: slot.reason ?? null,
  detail: slot.detail,
  itemId: slot.itemId ?? null,
  substituteCycles: slot.substituteCycles,
  sentAt: instantView(slot.sentAt),
  uri: slot.uri ?? null,
});

export type SlotView = ReturnType<typeof slotView>;
