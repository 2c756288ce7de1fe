import { nearest } from '../../domain/text/spelling.ts';
import { ROW_FIELDS } from '../row.ts';

export interface Column {
  index: number;
  /** As the file has it. */
  name: string;
  key: string;
  /** A row's field, or something that `rowOf` makes one from. */
  role?: string;
}

const PUBLER_HINT = /(intlformat|separatedby|forthevideo).*/;
/** Only what adds no meaning: "Time (UTC)" is not "Time". */
const REMARK = /\((s|optional|required|[ymdh][ymdhs\s:/.-]+)\)/g;

const bare = (name: string) =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(REMARK, '')
    .replace(/[^\p{L}\p{N}]/gu, '');

const keyOf = (name: string): string => bare(name).replace(PUBLER_HINT, '');

/** A spreadsheet's tags and labels sort its rows. They are neither topic keys nor content warnings. */
const FIELDS = new Map(
  ROW_FIELDS.filter((field) => field !== 'tags' && field !== 'labels').map((field) => [bare(field), field]),
);

const ROLES: [RegExp, role: string][] = [
  [/^(post|posttext|message|content|postcontent|caption|body|copy|postcopy|tweet|tweettext)$/, 'text'],
  [/^((posted|published|sent)(at|on|date|time)|date(posted|published|sent))$/, 'publishedAt'],
  [/^(post|posting|publish|publishing|send|schedule|scheduled|due)?(date|time|date(and)?time)$/, 'at'],
  [/^(when|timestamp|schedule|scheduled|(post|publish|send|scheduled?|due)(at|on|for))$/, 'at'],
  [/^(image|media|photo|picture)s?\d?(url|link|path|file)?s?\d?$/, 'images'],
  [/^(image|media|photo|picture)?\d?(alt|alttexts?|alternativetext)\d?$|^imagedescription$/, 'alt'],
  [/^(lang|languages?)$/, 'langs'],
  [/^contentwarnings?$/, 'labels'],
  [/^(state|status)$/, 'state'],
  [/^(is)?(posted|published|sent)$/, 'sent'],
  [/^lane$/, 'lane'],
  [/^source(url)?$/, 'source'],
  [/^source(date|publishedat)$/, 'source.publishedAt'],
  [/^(source)?evidence$/, 'source.evidence'],
  [/^(source)?evidencenote$/, 'source.evidenceNote'],
];

/** Elsewhere a link or a comment may be a private note. Publer's title is a video's, not an article's. */
const PUBLER_ROLES = new Map([
  ['link', 'link'],
  ['links', 'link'],
  ['comment', 'thread'],
  ['comments', 'thread'],
  ['title', undefined],
]);

export function columnsOf(header: string[], ignored: string[] = []): Column[] {
  const keys = header.map(keyOf);
  const isPubler =
    header.some((name) => PUBLER_HINT.test(bare(name))) ||
    ['link', 'mediaurl', 'label'].every((start) => keys.some((key) => key.startsWith(start)));
  const roleOf = (key: string) =>
    isPubler && PUBLER_ROLES.has(key)
      ? PUBLER_ROLES.get(key)
      : (FIELDS.get(key) ?? ROLES.find(([pattern]) => pattern.test(key))?.[1]);
  // A column called "text" is the text, whatever a "post" or a "caption" beside it may be.
  const isRival = (key: string) => key !== 'text' && roleOf(key) === 'text' && keys.includes('text');
  return keys
    .map((key, index) => ({
      index,
      key,
      name: header[index] || `column ${index + 1}`,
      role: isRival(key) ? undefined : roleOf(key),
    }))
    .filter(({ name }) => !ignored.some((other) => keyOf(other) === keyOf(name)));
}

const TIME_WORD =
  /\b(date|time|datetime|timezone|zone|tz|when|due|day|hour|minute|month|year|schedul\w*|planned)\b/;
/** Times that say nothing about when a row is to go out. */
const BOOKKEEPING = /created|updated|modified|edited|added|predicted/;
const UNMISTAKABLE = [
  'plannedFor',
  'publishedAt',
  'posted_at',
  'Posting Time',
  'Image URL',
  'channel',
  'reserve',
];

/** Why a column that has no role cannot simply be left out: its rows would go out early, or incomplete. */
export function objectionTo({ name, key }: Column, holdsTimes: () => boolean): string | undefined {
  if (BOOKKEEPING.test(key)) return undefined;
  const meant = nearest(key, UNMISTAKABLE);
  if (meant) return `is not understood. Did you mean "${meant}"? Rename it`;
  if (/^(video|gif|attachment)s?(url|path|file)?s?$/.test(key))
    return 'holds media that cannot be sent. Remove it';
  if (/^(is)?(draft|archived|deleted|skip)$/.test(key))
    return 'may mark rows that must not go out. Use a "Status" column';
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ').toLowerCase();
  return TIME_WORD.test(words) || holdsTimes()
    ? 'looks like a time, but is not understood. Call it "at" to pin its rows, "plannedFor" to send them once it has come, or "posted_at" if they have gone out'
    : undefined;
}
