import type { Item } from '../items/item.ts';
import { type Finding, finding } from '../problems/finding.ts';
import type { Channel } from '../schedule/channel.ts';
import type { Reading } from '../schedule/local-time.ts';
import { DAY, type Instant, rfc3339 } from '../time.ts';
import { newOccurrence, occurrenceId, type Pattern } from './origin.ts';

/** Occurrences become items this far ahead, up to so many of one rule. The next one always does. */
export const MADE_AHEAD = 14 * DAY;
export const MOST_MADE_AHEAD = 50;

/** The code of an occurrence that is cancelled because its rule no longer has its time. */
export const RULE_CHANGED = 'rule_changed';

/** It is in readings of the channel's clocks, and so keeps its time of day when they change. */
export interface Rule {
  /** An RFC 5545 rule, less its COUNT or UNTIL. */
  text: string;
  start: Reading;
  /** What those two come to. */
  last?: Reading;
}

/** What a recurring item's occurrences are made from. It stands apart, so that any one of them can change alone. */
export interface Recurrence {
  /** The id and the record key of the first occurrence. */
  id: string;
  recordKey: string;
  rule: Rule;
  pattern: Omit<Pattern, 'channel'>;
  /** The times that have an item, in whatever state. Those that have passed are dropped. */
  made: Reading[];
  /** The first time that has none, unless the rule has run out. */
  next?: Reading;
  /** Set while the whole is held or cancelled, with the occurrences that this set aside. */
  stopped?: { state: 'held' | 'cancelled'; why: Finding; ids: string[] };
}

/** A time of a rule. */
export interface Occasion {
  reading: Reading;
  at: Instant;
}

export const isRunning = ({ stopped, next }: Recurrence): boolean => !stopped && next !== undefined;

/** Whether its occurrences differ in their time of day. */
export const variesByDay = ({ text }: Rule): boolean => /HOUR|MINUTE|SECOND/.test(text);

const STAMP = /~(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)?$/;

export function occurrenceOn(
  { reading, at }: Occasion,
  recurrence: Recurrence,
  channel: Channel,
  now: Instant,
): Item {
  const { id, recordKey, pattern } = recurrence;
  const stamp = rfc3339(reading).replace(/(:00)?Z|[-:]/g, '');
  const own = { id: occurrenceId(id, stamp), origin: { id, recordKey, reading }, placement: { at } };
  return newOccurrence(
    { ...pattern, channel: channel.name },
    own,
    finding('recurs', `Made by the rule of ${id}.`),
    now,
  );
}

/** Takes apart an id such as `standup~20270108T0900`. */
export function parseOccurrenceId(id: string): { originId: string; reading: Reading } | undefined {
  const [stamp, year, month, day, hour, minute, second = '00'] = STAMP.exec(id) ?? [];
  const reading = Date.parse(`${year}-${month}-${day}T${hour}:${minute}:${second}Z`);
  return stamp && reading ? { originId: id.slice(0, -stamp.length), reading } : undefined;
}
