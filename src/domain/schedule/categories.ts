import type { Content } from '../items/item.ts';
import type { Instant } from '../time.ts';
import { type Cadence, isOnCadence, type Week } from './cadence.ts';

// A channel's slots are shared out by category, and each share has a stock of its own. The slots that name no
// category are a share too, whose category is `undefined`.

export type Category = string | undefined;

export const MAX_CATEGORY_LENGTH = 100;

/** The form in which names are compared. It is part of a row's key, whose parts a `#` divides. */
export const categoryKey = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s#\p{C}]+/gu, ' ')
    .slice(0, MAX_CATEGORY_LENGTH)
    .trim();

/** The categories that have slots, in the order of the settings. */
export const categoriesOf = ({ slots }: Week): Category[] => [
  ...new Set(slots.map(({ category }) => category)),
];

export const weekOf = ({ timezone, slots }: Week, category: Category): Week => ({
  timezone,
  slots: slots.filter((slot) => slot.category === category),
});

export const categoryAt = (week: Week, at: Instant): Category =>
  week.slots.some(({ category }) => category)
    ? categoriesOf(week).find((category) => category && isOnCadence(weekOf(week, category), at))
    : undefined;

/** The category of the slots that may take an item: its own, if that has any slots. */
export function slotCategoryOf(
  { content }: { content: Pick<Content, 'category'> },
  { slots }: Week,
): Category {
  const key = content.category && categoryKey(content.category);
  return key && slots.some(({ category }) => category === key) ? key : undefined;
}

/** A time that is given both with a category and without belongs to the category. */
export const withoutOverlaps = (slots: Cadence): Cadence =>
  slots.flatMap((slot) => {
    const taken = slots.flatMap((other) => (other.category && other.time === slot.time ? other.days : []));
    const days = slot.category ? slot.days : slot.days.filter((day) => !taken.includes(day));
    return days.length > 0 ? { ...slot, days } : [];
  });

/** Two categories that want one time, if there are any. */
export function rivalCategories(slots: Cadence): [string, string] | undefined {
  const holders = new Map<string, string>();
  for (const { days, time, category } of slots) {
    if (!category) continue;
    for (const day of days) {
      const holder: string = holders.get(`${day} ${time}`) ?? category;
      if (holder !== category) return [holder, category];
      holders.set(`${day} ${time}`, category);
    }
  }
  return undefined;
}
