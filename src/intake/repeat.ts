import * as z from 'zod';
import { nearest } from '../domain/text/spelling.ts';
import { asSwitch } from './sheet/values.ts';

// The library passes over a part that it does not know, and a number that is out of range. Either would send posts
// at times that nobody asked for, so the form of a rule is checked here.

const WORDS = ['daily', 'weekly', 'monthly', 'yearly'];
const DAY = '(MO|TU|WE|TH|FR|SA|SU)';

type Part = [fits: (value: string) => boolean, expected: string];

const matching = (pattern: string, expected: string): Part => [
  (value) => new RegExp(`^(${pattern})$`).test(value),
  expected,
];

const isBetween = (low: number, high: number, text: string): boolean =>
  /^[+-]?\d+$/.test(text) && Number(text) >= low && Number(text) <= high && (low === 0 || Number(text) !== 0);

const number = (high: number): Part => [(value) => isBetween(1, high, value), `a number from 1 to ${high}`];

const numbers = (low: number, high: number): Part => [
  (value) => value.split(',').every((each) => isBetween(low, high, each)),
  `numbers from ${low} to ${high}${low < 0 ? ', but not 0' : ''}`,
];

const PARTS = new Map<string, Part>([
  ['FREQ', matching('(SECOND|MINUTE|HOUR|DAI|WEEK|MONTH|YEAR)LY', 'DAILY, WEEKLY, MONTHLY or the like')],
  ['INTERVAL', number(10_000)],
  ['COUNT', number(10_000)],
  [
    'UNTIL',
    matching(
      '\\d{4}(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])(T([01]\\d|2[0-3])([0-5]\\d){2}Z?)?',
      'a date such as 20271231',
    ),
  ],
  ['BYDAY', matching(`([+-]?[1-5]?\\d)?${DAY}(,([+-]?[1-5]?\\d)?${DAY})*`, 'days such as MO,TH or -1FR')],
  ['WKST', matching(DAY, 'a day such as MO')],
  ['BYMONTH', numbers(1, 12)],
  ['BYMONTHDAY', numbers(-31, 31)],
  ['BYYEARDAY', numbers(-366, 366)],
  ['BYWEEKNO', numbers(-53, 53)],
  ['BYSETPOS', numbers(-366, 366)],
  ['BYHOUR', numbers(0, 23)],
  ['BYMINUTE', numbers(0, 59)],
  ['BYSECOND', numbers(0, 59)],
]);

const EXPECTED = `must be ${WORDS.join(', ')}, or a rule such as FREQ=WEEKLY;BYDAY=FR;COUNT=5.`;

function faultOf(rule: string): string | undefined {
  const parts = rule.split(';').map((part) => part.split('='));
  if (parts.some(({ length }) => length !== 2)) return EXPECTED;
  const names = parts.map(([name]) => name);
  for (const [index, [name = '', value = '']] of parts.entries()) {
    const [fits, expected] = PARTS.get(name) ?? [];
    const meant = fits ? undefined : nearest(name, [...PARTS.keys()]);
    if (!fits)
      return `has ${name}, which is no part of a rule. ${meant ? `Did you mean ${meant}?` : 'Remove it.'}`;
    if (!fits(value)) return `has ${name}=${value}, where it needs ${expected}.`;
    if (names.indexOf(name) < index) return `has ${name} twice. Keep one.`;
  }
  if (names.includes('COUNT') && names.includes('UNTIL')) return 'has both COUNT and UNTIL. Keep one.';
  return names.includes('FREQ') ? undefined : 'has no FREQ. Begin it with FREQ=WEEKLY, or the like.';
}

/** It gives one of the words, or a rule in capitals. A "no" or a "never" is a field left out. */
export const repeatSchema = z
  .preprocess((value) => (value === false ? 'no' : value), z.string(EXPECTED).max(1000, 'is too long.'))
  .transform((given, context) => {
    const word = given.trim().toLowerCase();
    if (asSwitch(word) === false || /^(never|none|once|-|)$/.test(word)) return undefined;
    if (WORDS.includes(word)) return word;
    const rule = word.toUpperCase().replace(/^RRULE:|\s|;$/g, '');
    const message = faultOf(rule);
    if (message) context.addIssue({ code: 'custom', message });
    return rule;
  });
