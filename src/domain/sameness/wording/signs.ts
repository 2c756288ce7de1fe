import { type Term, termsOf } from './terms.ts';
import type { Trimmed } from './trimmings.ts';

const SIGNS = [
  // A word that is spoken of, and not used: in quotes, or alone after a colon.
  /(?<=["“„«‘`「『] ?)[\p{L}\p{M}]{1,30}(?=[」』]| ?["”“»’`](?!\p{L}))/u,
  /(?<=: )[\p{L}\p{M}]{1,30}(?=[.!\n]|$)/u,
  // An operator, as in "a === b".
  /(?<=[ `])[=!<>&|?+*%]{2,3}(?=[ `])/u,
  // Emoji that report something: a colour, a tick or a cross, up or down, and a rating.
  /[🔴🔵🟠-🟫✅❌📈📉🔺🔻⬆⬇]+|(?:[⭐★]\ufe0f?){2,}/u,
];
const SIGN = new RegExp(SIGNS.map(({ source }) => source).join('|'), 'gu');

/** A version, a date or a month in the path of a link. */
const EDITION =
  /(?<!\d)\d+(?:\.\d+)+|\b20\d\d(?:[-/]\d\d?){1,2}\b|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|t?ember|ober)?\b/g;

const signOf = (written: string): Term => ({ key: `sign ${written.toLowerCase()}`, kind: 'sign', written });

const COUNTING_TAG = /^#(?:day|week|part|ep|episode|chapter|round|vol|no)_?\d+$|20\d\d$/i;

const isDated = (tag: string): boolean =>
  COUNTING_TAG.test(tag) || termsOf(tag).some(({ kind }) => kind === 'pivot');

/** What a text may gain or lose and stay the same, though one in the place of another is the point. */
export function signsOf({ message, links, openingTags, closingTags }: Trimmed): Term[] {
  const paths = links.map((url) => url.toLowerCase().replace(/^.*?\/\/[^/]*|\?.*/g, ''));
  return [
    ...openingTags.flatMap(termsOf).map((term): Term => ({ ...term, kind: 'sign' })),
    ...[
      ...closingTags.filter(isDated),
      ...(message.match(SIGN) ?? []),
      ...paths.flatMap((path) => path.match(EDITION) ?? []),
    ].map(signOf),
  ];
}
