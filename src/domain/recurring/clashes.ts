import type { Problem } from '../errors.ts';
import type { Item } from '../items/item.ts';
import { finding } from '../problems/finding.ts';
import { field, say } from '../problems/sentence.ts';
import type { Channel } from '../schedule/channel.ts';
import { localTime, type Reading, readingAt, wallClock } from '../schedule/local-time.ts';
import { DAY, type Instant, rfc3339 } from '../time.ts';
import { loadRules } from './load-rules.ts';
import { isRunning, type Recurrence, variesByDay } from './recurrence.ts';

/** Two rules are compared this far. A yearly one meets a weekly one within eleven years, if ever. */
const YEARS_COMPARED = 12;
const TIMES_COMPARED = 1000;

/** What a change brings, and what it leaves as it was. */
interface Sides<T> {
  changed: T[];
  others: T[];
}

/** The instants that a change has two things want, where one is an occurrence that has yet to be made. */
export async function clashesOf(
  rules: Sides<Recurrence>,
  pins: Sides<Item>,
  { timezone }: Channel,
  now: Instant,
) {
  const [changed, others] = [rules.changed.filter(isRunning), rules.others.filter(isRunning)];
  const problems = new Map<string, Problem>();
  if (changed.length + others.length === 0) return [];
  const { readingsOf, wants } = await loadRules();
  function clash(itemId: string, about: 'at' | 'repeat', rival: string, at: Instant): void {
    const words = say`${field(about)} wants ${localTime(at, timezone)}, and so does ${rival}. A slot takes one item, so give either another time.`;
    const problem = finding('pin_taken', words, { check: 'pin', other: { id: rival, at: rfc3339(at) } });
    if (!problems.has(itemId)) problems.set(itemId, { ...problem, itemId });
  }

  function wanting({ placement: { at } }: Item, rules: Recurrence[]) {
    if (at === undefined || rules.length === 0) return [];
    const occasion = { at, reading: readingAt(at, timezone) };
    return rules.flatMap((rule) => (wants(rule, timezone, occasion) ? { id: rule.id, at } : []));
  }
  for (const pin of pins.changed)
    for (const { id, at } of wanting(pin, [...others, ...changed])) clash(pin.id, 'at', id, at);
  for (const pin of pins.others)
    for (const { id, at } of wanting(pin, changed)) clash(id, 'repeat', pin.id, at);

  const from = readingAt(now, timezone);
  const holders = new Map<Reading, string>();
  const all = [...others, ...changed];
  for (const recurrence of all) {
    const rivals = changed.includes(recurrence) ? all : changed;
    if (!rivals.some((rival) => mayMeet(recurrence, rival))) continue;
    let count = 0;
    for (const reading of readingsOf(recurrence.rule, from)) {
      const { expiresAt } = recurrence.pattern.content;
      const end = expiresAt ? Date.parse(expiresAt) : Number.POSITIVE_INFINITY;
      if (count++ === TIMES_COMPARED || reading > Math.min(end, from + YEARS_COMPARED * 366 * DAY)) break;
      if (recurrence.made.includes(reading)) continue;
      const holder = holders.get(reading);
      holders.set(reading, holder ?? recurrence.id);
      if (!holder || rivals !== all) continue;
      clash(recurrence.id, 'repeat', holder, wallClock(reading, timezone));
      break;
    }
  }
  return [...problems.values()];
}

const mayMeet = (a: Recurrence, b: Recurrence): boolean =>
  a !== b && ((a.rule.start - b.rule.start) % DAY === 0 || variesByDay(a.rule) || variesByDay(b.rule));
