import type { Route } from '../shell/route.ts';
import { addDays, type Day, isDay, mondayOf, nameOfMonth, rangeOf } from '../text/time.ts';

/** The week or the month that the address asks for. */
export interface Period {
  unit: 'week' | 'month';
  title: string;
  first: Day;
  last: Day;
  /** The parameter that names the period before it, the present one, and the one after. */
  previous: string;
  present: string;
  next: string;
}

export const monthOf = (day: Day): string => day.slice(0, 7);

export function periodOf({ week, month }: Route['params'], today: Day): Period {
  if (month === undefined) {
    const first = mondayOf(week && isDay(week) ? week : today);
    const last = addDays(first, 6);
    const steps = { previous: addDays(first, -7), present: mondayOf(today), next: addDays(first, 7) };
    return { unit: 'week', title: rangeOf(first, last), first, last, ...steps };
  }
  const first = `${isDay(`${month}-01`) ? month : monthOf(today)}-01`;
  const next = monthOf(addDays(first, 31));
  const steps = { previous: monthOf(addDays(first, -1)), present: monthOf(today), next };
  return { unit: 'month', title: nameOfMonth(first), first, last: addDays(`${next}-01`, -1), ...steps };
}
