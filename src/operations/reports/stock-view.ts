import * as z from 'zod';
import type { Plan } from '../../domain/planning/planner.ts';
import type { Snapshot } from '../../domain/planning/snapshot.ts';
import { type Finding, finding } from '../../domain/problems/finding.ts';
import { field, say } from '../../domain/problems/sentence.ts';
import { categoriesOf } from '../../domain/schedule/categories.ts';
import type { Slot } from '../../domain/slot-run/slot.ts';
import type { Instant } from '../../domain/time.ts';
import { instantView, maybeText, maybeTime } from '../views.ts';
import { comingSlots, isGap, measureCategory, measureStock, type Stock, slotsIn } from './stock.ts';

export const tenths = (value: number) => Math.round(value * 10) / 10;

const measures = {
  gaps: z.number(),
  firstGapAt: maybeTime,
  daysOfStock: z
    .number()
    .nullable()
    .describe('Until the first gap. It is null for a channel that is paused or has no slots.'),
  totalDaysOfStock: z
    .number()
    .nullable()
    .describe('How long the stock would last if it left no slot empty. It is null when daysOfStock is.'),
  empty: z.boolean().describe('Whether there are slots to fill, and no item that can go out.'),
};

/** What the forecast says of a channel's stock. */
export const stockShape = {
  ...measures,
  categories: z
    .array(z.object({ name: maybeText, ...measures }))
    .describe('The same by category, if any slot has one. The name is null for the slots that have none.'),
};

/** Gaps are counted up to `until`. */
export function stockView(snapshot: Snapshot, plan: Plan, now: Instant, until: Instant) {
  const { channel } = snapshot;
  const gaps = comingSlots(plan, channel, now).filter(isGap);
  const view = (stock: Stock | undefined, gaps: Slot[]) => ({
    gaps: gaps.filter(({ at }) => at <= until).length,
    firstGapAt: instantView(gaps[0]?.at),
    daysOfStock: stock ? tenths(stock.days) : null,
    totalDaysOfStock: stock ? tenths(stock.totalDays) : null,
    empty: stock?.empty ?? false,
  });
  const categories = categoriesOf(channel);
  return {
    ...view(measureStock(snapshot, plan, now), gaps),
    categories: (categories.some(Boolean) ? categories : []).map((category) => ({
      name: category ?? null,
      ...view(measureCategory(snapshot, plan, now, category), slotsIn(gaps, channel, category)),
    })),
  };
}

export const emptyCategories = (channel: string, { categories }: ReturnType<typeof stockView>): Finding[] =>
  categories.flatMap(({ name, empty }) => {
    if (!name || !empty) return [];
    const words = say`Channel ${channel} has slots for "${name}", and no stock for them. Add items with that ${field('category')}, or take the category off those slots.`;
    return finding('category_empty', words);
  });
