import * as z from 'zod';
import { type CadenceTime, parseCadenceTime } from '../domain/schedule/cadence.ts';
import { categoryKey, rivalCategories, withoutOverlaps } from '../domain/schedule/categories.ts';
import { parsed, section } from '../schemas/setting-values.ts';

const time = parsed(parseCadenceTime, 'a 24-hour time such as "07:30", "mon-fri 18:00" or "sat,sun 21:30"');

const timeWithCategory = section({
  at: time,
  category: z
    .preprocess(
      (name) => (typeof name === 'number' ? String(name) : name),
      parsed((name) => categoryKey(name) || undefined, 'the name of a category, such as tips'),
    )
    .optional(),
}).transform(({ at, category }): CadenceTime => (category ? { ...at, category } : at));

/** A union would say only that neither form fits, so the form is chosen first. */
const slot = z.unknown().transform((value, context) => {
  const { data, error } = (value instanceof Object ? timeWithCategory : time).safeParse(value);
  for (const { path, message } of error?.issues ?? []) context.addIssue({ code: 'custom', path, message });
  return data ?? z.NEVER;
});

export const cadenceSchema = z
  .array(slot, 'expected a list of times such as ["09:00", "mon-fri 18:00"], or [] for one-off slots only.')
  .transform((slots, context) => {
    const rivals = rivalCategories(slots);
    const message = `the categories "${rivals?.join('" and "')}" have a time in common, and a slot takes one. Move either.`;
    if (rivals) context.addIssue({ code: 'custom', message });
    return withoutOverlaps(slots);
  });
