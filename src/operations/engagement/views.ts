import * as z from 'zod';
import { type Engagement, totalOf } from '../../domain/engagement/counts.ts';
import type { Item } from '../../domain/items/item.ts';
import type { Plan } from '../../domain/planning/planner.ts';
import { rfc3339 } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { engagementFor } from '../../store/rows/engagement.ts';
import { itemSchema, itemView, time } from '../views.ts';

const maybeCount = z.int().nullable();

export const countsSchema = z.object({
  likes: maybeCount.describe('Null if unknown, as are the next three.'),
  reposts: maybeCount,
  replies: maybeCount,
  quotes: maybeCount,
  total: z.int().describe('Of those that are known.'),
  readAt: time,
});

export function countsView({
  counts,
  readAt,
}: NonNullable<Engagement['known']>): z.output<typeof countsSchema> {
  const { likes = null, reposts = null, replies = null, quotes = null } = counts;
  return { likes, reposts, replies, quotes, total: totalOf(counts), readAt: rfc3339(readAt) };
}

export const countedItemSchema = itemSchema.extend({
  engagement: countsSchema.nullable().describe('Of a published post whose counts are known.'),
});

export type CountedItemView = z.output<typeof countedItemSchema>;

/** Gives the view of any of these items of one channel, with its counts. */
export async function countedViewer(runtime: Runtime, channel: string, items: Item[], plan?: Plan) {
  const rows = await engagementFor(new Transaction(runtime.store), channel, items);
  return (item: Item): CountedItemView => {
    const known = rows.get(item.id)?.known;
    return { ...itemView(item, runtime, plan), engagement: known ? countsView(known) : null };
  };
}
