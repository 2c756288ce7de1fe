import { RRuleTemporal } from 'rrule-temporal';
import { messageOf } from '../errors.ts';
import { type Finding, finding } from '../problems/finding.ts';
import { field, say } from '../problems/sentence.ts';
import { remembered } from '../remembered.ts';
import { type Reading, readingAt, wallClock } from '../schedule/local-time.ts';
import { DAY, HOUR, type Instant, rfc3339 } from '../time.ts';
import { type Occasion, type Recurrence, type Rule, variesByDay } from './recurrence.ts';

// Ask `loadRules` for this file. Rules are expanded in readings of the clock, which the library takes for UTC, and
// each is then given its instant as a time of the cadence is.

const END_OF_TIME = Date.UTC(2200, 0);

/** A rule may fire more often than hourly only if it ends within so many times. */
const MOST_IF_FREQUENT = 1000;

/** Parsing a rule takes longer than to find its next time. */
const parsed = remembered<string, RRuleTemporal>(200);

function libraryRule({ text, start }: Rule): RRuleTemporal {
  const rruleString = `DTSTART;TZID=UTC:${rfc3339(start).replace(/[-:Z]/g, '')}\nRRULE:${text}`;
  return parsed(rruleString, () => new RRuleTemporal({ rruleString, strict: true }));
}

function readingAfter(rule: RRuleTemporal, reading: Reading): Reading | undefined {
  try {
    return rule.next(new Date(reading))?.epochMilliseconds;
  } catch (error) {
    // That is how it gives up on 30 February.
    if (/^Maximum /.test(messageOf(error))) return undefined;
    throw error;
  }
}

/** A rule's times from `from` on. Its start is the first, whether or not it fits the rest. */
export function* readingsOf(rule: Rule, from: Reading): Generator<Reading, undefined> {
  const { start, last = END_OF_TIME } = rule;
  if (start >= from) yield start;
  const expanded = libraryRule(rule);
  let reading = readingAfter(expanded, Math.max(start, from - 1));
  for (; reading !== undefined && reading <= last; reading = readingAfter(expanded, reading)) yield reading;
}

/** Up to `count` of them. */
export function firstReadings(rule: Rule, from: Reading, count: number): Reading[] {
  const readings = [];
  for (const reading of readingsOf(rule, from)) if (readings.push(reading) >= count) break;
  return readings;
}

/** The times from `now` on that have no item yet, in order. */
export function* unmade(
  recurrence: Recurrence,
  timezone: string,
  now: Instant,
): Generator<Occasion, undefined> {
  const { rule, made, next, pattern } = recurrence;
  if (next === undefined) return;
  const { expiresAt } = pattern.content;
  const varies = variesByDay(rule);
  // A time that the clocks have just skipped may be still to come.
  const from = readingAt(now, timezone) - (varies ? 0 : 2 * HOUR);
  // A plan asks every rule for its first time, and few for their second.
  function* readings() {
    if (next !== undefined && next >= from) yield next;
    yield* readingsOf(rule, Math.max(from, (next ?? 0) + 1));
  }
  for (const reading of readings()) {
    const at = wallClock(reading, timezone);
    if (expiresAt && at > Date.parse(expiresAt)) return;
    // With many times a day, one that the clocks skip would land among the others.
    const isSkipped = varies && readingAt(at, timezone) !== reading;
    if (at >= now && !isSkipped && !made.includes(reading)) yield { reading, at };
  }
}

/** Works out `next`, for a recurrence that is new or has changed. */
export function withNext(recurrence: Recurrence, timezone: string, now: Instant): Recurrence {
  const next = unmade({ ...recurrence, next: recurrence.rule.start }, timezone, now).next().value?.reading;
  return { ...recurrence, next };
}

/** Whether an occurrence that has yet to be made wants this instant. */
export function wants(recurrence: Recurrence, timezone: string, { reading, at }: Occasion): boolean {
  const { rule, stopped } = recurrence;
  if (stopped || !(variesByDay(rule) || (reading - rule.start) % DAY === 0)) return false;
  return unmade(recurrence, timezone, at).next().value?.at === at;
}

/** Makes a rule of a row's `repeat`, whose form intake has checked, or says why it is of no use. */
export function ruleOf(repeat: string, start: Reading, timezone: string): Rule | Finding {
  const parts = (repeat.includes('=') ? repeat : `FREQ=${repeat.toUpperCase()}`).split(';');
  const part = (name: string) => parts.find((each) => each.startsWith(`${name}=`))?.split('=')[1];
  const [count, until] = [Number(part('COUNT') ?? 0), part('UNTIL')];
  const text = parts.filter((each) => !/^(COUNT|UNTIL)=/.test(each)).join(';');
  const fault = (code: string, words: string) => finding(code, say`${field('repeat')} ${words}`);
  try {
    libraryRule({ text, start });
  } catch (error) {
    return fault('bad_rule', `is not a valid rule: ${messageOf(error)}.`);
  }
  const [, second] = firstReadings({ text, start }, start, 2);
  if (second === undefined)
    return fault(
      'never_recurs',
      'never fires, since no date fits all of its parts. Check its BY parts, or remove one.',
    );
  const last = until
    ? readingOfUntil(until, timezone)
    : count
      ? firstReadings({ text, start }, start, count).at(-1)
      : undefined;
  if (until && !(last !== undefined && last >= second))
    return fault(
      'never_recurs',
      `never fires, since its UNTIL is not after the time that would come second, ${rfc3339(second).slice(0, 16)}. Give a later one.`,
    );
  const rule = { text, start, last };
  const beyond = variesByDay(rule)
    ? firstReadings(rule, start, MOST_IF_FREQUENT + 1)[MOST_IF_FREQUENT]
    : undefined;
  return beyond !== undefined && beyond - start < MOST_IF_FREQUENT * HOUR
    ? fault(
        'recurs_too_often',
        `fires more than once an hour. Slow it down, or give it a COUNT of up to ${MOST_IF_FREQUENT}.`,
      )
    : rule;
}

/** A date alone means the end of that day, and only a time that ends in Z is in UTC. */
function readingOfUntil(until: string, timezone: string): Reading {
  const time = Date.parse(
    until.replace(
      /^(....)(..)(..)(?:T(..)(..)(..)Z?)?$/,
      (_, y, m, d, h = 23, n = 59, s = 59) => `${y}-${m}-${d}T${h}:${n}:${s}Z`,
    ),
  );
  return time && until.endsWith('Z') ? readingAt(time, timezone) : time;
}
