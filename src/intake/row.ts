import * as z from 'zod';
import { type Finding, finding } from '../domain/problems/finding.ts';
import { contentSchema } from './content.ts';
import {
  complaintsOf,
  fieldNamer,
  idSchema,
  listOf,
  optional,
  timeSchema,
  unknownField,
} from './fields/common.ts';
import { statusOf } from './status.ts';

/** With these, a post needs no words. */
const WORDLESS = ['images', 'video', 'quote', 'repost'];

const MAX_CHANNELS = 10;

/** An item's content, and where it goes. This both reads a row and describes one. */
export const rowSchema = z.object({
  id: optional(idSchema).describe(
    'By default it is derived from the content. A row that is in already is skipped.',
  ),
  channel: optional(z.string('must be the name of a channel.')).describe(
    'It may be left out when there is one channel.',
  ),
  channels: listOf(z.string('must be the name of a channel.'), MAX_CHANNELS, (text) =>
    text.split(','),
  ).describe('In place of "channel": cross-posts it, as one "group".'),
  variants: optional(z.looseObject({})).describe('By channel, the fields that differ there.'),
  at: timeSchema.describe(
    "Pins it to this time, as in 2027-01-05T09:00. With no offset, it is in the channel's zone.",
  ),
  plannedFor: timeSchema.describe(
    "Its label. If that is a slot's time it keeps that slot; if not, it takes the first free one after, which may be much later.",
  ),
  reserve: optional(z.boolean('must be true or false.')).describe('It goes out only as a substitute.'),
  publishedAt: timeSchema.describe('Makes the row history: remembered for the gates, and never sent.'),
  replaces: optional(idSchema).describe('In a swap, the id of the queued item to replace.'),
  ...contentSchema.shape,
});

export type Row = z.output<typeof rowSchema>;

export const ROW_FIELDS = Object.keys(rowSchema.shape);

const TIME_ADVICE = 'Use "at" to pin the item to a time, or "plannedFor" to send it once that time has come.';
const SENT_ADVICE =
  'If the row has already gone out, give the time in "publishedAt"; if not, remove the field.';
const SOURCE_ADVICE = 'Put it inside "source": {"url", "publishedAt", "evidence", "evidenceNote"}.';
const MEDIA_ADVICE =
  'Give pictures as "images": [{"path" or "url", "alt"}], or one "video": {"path" or "url", "alt"}.';

const nameRowFields = fieldNamer({
  fields: ROW_FIELDS,
  synonyms: {
    posted_at: 'publishedAt',
    lang: 'langs',
    in_reply_to: 'replyTo',
    boost: 'repost',
    reblog: 'repost',
    spoiler_text: 'spoiler',
    content_warning: 'spoiler',
    cw: 'spoiler',
    rrule: 'repeat',
    recurrence: 'repeat',
    expires: 'expiresAt',
    expiry: 'expiresAt',
  },
  traps: [
    [/^(sent|posted|published|isposted|ispublished)(at|on|date|time)?$/, SENT_ADVICE],
    [
      /^(when|due|date|time|datetime|planned|schedule.*|(due|send|post|posting|publish|planned)(at|on|date|time))$/,
      TIME_ADVICE,
    ],
    [/^(is)?(draft|archived|deleted)$/, 'Take the row out until it should be sent, or remove the field.'],
    [/^(source(url|date|publishedat)|evidence(note)?)$/, SOURCE_ADVICE],
    [/^(image|media|photo|video|attachment)s?(urls?|paths?)?$/, MEDIA_ADVICE],
  ],
});

/** For fields that are laid over others. An empty string leaves a field out, and unlike a null it survives the naming. */
export const nameGivenFields = (fields: object) =>
  nameRowFields(Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, value ?? ''])));

/** A row's fields under their proper names. Those that it does not know are added to `strangers`, for one warning about the whole import. */
export function fieldsOf(data: unknown, complaints: Finding[], strangers: Set<string>) {
  if (typeof data !== 'object' || data === null || Array.isArray(data)) {
    complaints.push(finding('not_a_row', 'A row must be a JSON object, such as {"text": "Hello"}.'));
    return undefined;
  }
  const { values, problems, unknown } = nameRowFields(data);
  for (const name of unknown) {
    const value: unknown = Reflect.get(data, name);
    if (
      /^stat(e|us)$/i.test(name) &&
      typeof value === 'string' &&
      !values.publishedAt &&
      statusOf(value) !== 'ready'
    ) {
      const words = `Its "${name}" is "${value}", so it may not be meant to go out. Give "publishedAt" if it has, or remove the field.`;
      complaints.push(finding('unclear_status', words, { field: name }));
    }
    if (/^link$/i.test(name) && value && !String(values.text).includes(String(value)))
      complaints.push(unknownField(name, 'Put the link in the text, or remove the field.'));
    strangers.add(name);
  }
  complaints.push(...problems);
  return values;
}

export function parseRow(values: Record<string, unknown>, complaints: Finding[]): Row | undefined {
  const needsNoText = values.text === undefined && WORDLESS.some((name) => values[name]);
  const { data: row, error } = rowSchema.safeParse(needsNoText ? { ...values, text: '' } : values);
  complaints.push(...complaintsOf(error));
  return row;
}
