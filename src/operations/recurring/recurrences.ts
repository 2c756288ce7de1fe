import { type Item, isUnsent } from '../../domain/items/item.ts';
import { type Finding, finding } from '../../domain/problems/finding.ts';
import { field, say } from '../../domain/problems/sentence.ts';
import { loadRules } from '../../domain/recurring/load-rules.ts';
import { type Recurrence, RULE_CHANGED, type Rule } from '../../domain/recurring/recurrence.ts';
import { type Reading, readingAt, wallClock } from '../../domain/schedule/local-time.ts';
import { NO_FIRST_TIME } from '../../intake/placement.ts';
import { readUnpublished } from '../../store/rows/items.ts';
import { readRecurrence } from '../../store/rows/recurrences.ts';
import type { Proposal } from '../changes/proposal.ts';
import { versionOf } from '../views.ts';
import type { Says } from './make-evergreen.ts';

/** The recurrence that an item is an occurrence of, as the proposal leaves it. */
export async function recurrenceOf(
  { recurrences, work }: Proposal,
  item: Item,
): Promise<Recurrence | undefined> {
  const { id } = item.origin ?? item;
  return recurrences.get(id) ?? readRecurrence(work.tx, item.channel, id);
}

/** The occurrences that have not been published, as the proposal leaves them. */
export async function occurrencesIn(proposal: Proposal, originId: string): Promise<Item[]> {
  const stored = await readUnpublished(proposal.work.tx, originId);
  const changed = proposal.changed.filter(({ id, origin }) => (origin?.id ?? id) === originId);
  return [...new Map([...stored, ...changed].map((item) => [item.id, item])).values()];
}

export const isUnchanged = (item: Item, { pattern }: Recurrence): boolean =>
  versionOf(item) === versionOf(pattern);

/** Proposes the recurrence of an item that has just been given `repeat`. */
export async function beginRecurrence(proposal: Proposal, first: Item): Promise<void> {
  const { id, recordKey, content, images, quotes, approved, rank, group, placement } = first;
  const { timezone } = proposal.snapshot.channel;
  if (placement.at === undefined) return void proposal.problems.push({ ...NO_FIRST_TIME, itemId: id });
  const rule = await ruleFor(proposal, id, content.repeat, readingAt(placement.at, timezone));
  if (!rule) return;
  const recurrence = {
    id,
    recordKey,
    rule,
    pattern: { content, images, quotes, approved, rank, group },
    made: [rule.start],
  };
  proposal.recurrences.set(id, (await loadRules()).withNext(recurrence, timezone, proposal.now));
}

interface Revision {
  says?: Says;
  /** A new time for the first occurrence. */
  start?: Reading;
  /** This occurrence follows the revision even if it has been edited alone. */
  namedId: string;
  how: Finding;
}

/** Proposes new words or a new rule for a recurrence, and brings its unchanged occurrences into line. */
export async function reviseRecurrence(
  proposal: Proposal,
  before: Recurrence,
  revision: Revision,
): Promise<void> {
  const { says, start = before.rule.start, namedId, how } = revision;
  const { now, snapshot } = proposal;
  const { timezone } = snapshot.channel;
  const { content, images, quotes } = says ?? before.pattern;
  const isSameRule = start === before.rule.start && content.repeat === before.pattern.content.repeat;
  const rule = isSameRule ? before.rule : await ruleFor(proposal, before.id, content.repeat, start);
  if (!rule) return;
  const { firstReadings, withNext } = await loadRules();
  const made = new Set(before.made);
  const occurrences = await occurrencesIn(proposal, before.id);
  // Returns follow from the first occurrence, so it must be still to go out.
  if (
    content.evergreen &&
    !content.repeat &&
    !occurrences.some((item) => item.id === before.id && isUnsent(item))
  ) {
    const words = say`It has begun to recur, and cannot become ${field('evergreen')}. Cancel its occurrences, and add it under a new id with ${field('allowRepeat')}.`;
    return void proposal.problems.push({ ...finding('two_repeats', words), itemId: namedId });
  }
  const isFirstMoved = start !== before.rule.start && occurrences.some(({ id }) => id === before.id);
  const isRuledOut = (reading: Reading) =>
    firstReadings(rule, reading, 1)[0] !== reading || (isFirstMoved && reading === start);
  const end = Date.parse(content.expiresAt ?? '');

  for (const item of occurrences) {
    const { reading } = item.origin ?? {};
    if (item.state !== 'claimed' && (item.placement.at ?? now) < now && !(isFirstMoved && !reading)) continue;
    const isKept = item.id === namedId && !content.repeat;
    if (reading && !isKept && isUnsent(item) && (isRuledOut(reading) || wallClock(reading, timezone) > end)) {
      made.delete(reading);
      await proposal.move(item, {
        to: 'cancelled',
        ...finding(RULE_CHANGED, 'Its rule no longer has its time.'),
      });
      continue;
    }
    const follows = says && (item.id === namedId || (isUnchanged(item, before) && isUnsent(item)));
    const moves = isFirstMoved && !reading;
    const set = { ...(follows && says), ...(moves && { placement: { at: wallClock(start, timezone) } }) };
    const to = moves && item.state === 'claimed' ? 'queued' : undefined;
    if (follows || moves) await proposal.move(item, { to, set, ...how });
  }
  if (isFirstMoved) made.add(start).delete(before.rule.start);
  const pattern = {
    ...before.pattern,
    content,
    images,
    quotes,
    approved: says ? undefined : before.pattern.approved,
  };
  proposal.recurrences.set(before.id, withNext({ ...before, rule, pattern, made: [...made] }, timezone, now));
}

/** With no `repeat`, a rule has nothing after its start. */
async function ruleFor(
  proposal: Proposal,
  itemId: string,
  repeat = 'FREQ=DAILY;COUNT=1',
  start: Reading,
): Promise<Rule | undefined> {
  const rule = (await loadRules()).ruleOf(repeat, start, proposal.snapshot.channel.timezone);
  if ('code' in rule) return void proposal.problems.push({ ...rule, itemId, check: 'input' });
  const day = new Date(start).getUTCDate();
  if (day > 28 && /^FREQ=MONTHLY(;INTERVAL=\d+)?$/.test(rule.text)) {
    const words = say`${field('repeat')} passes over each month that has no day ${day}. For the last day of every month, give FREQ=MONTHLY;BYMONTHDAY=-1.`;
    proposal.warnings.push({ ...finding('short_months', words), itemId });
  }
  return rule;
}
