import { normalized } from '../../domain/text/normalized.ts';
import { ROW_FIELDS } from '../row.ts';

export interface Column {
  index: number;
  /** As the file has it. */
  name: string;
  key: string;
  /** A row's field, or something that `rowOf` makes one from. */
  role?: string;
  /** With the role `variant`: the field that it gives, in these channels alone. */
  variant?: { channels: string[]; field: string };
}

const PUBLER_HINT = /(intlformat|separatedby|forthevideo).*/;
/** Only what adds no meaning: "Time (UTC)" is not "Time". */
const REMARK = /\((s|optional|required|url|ogmetaurl|comma.separated|true\/false|[ymdh][ymdhs\s:/.-]+)\)/g;

const bare = (name: string) =>
  normalized(name, 'NFKC')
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
  [
    /^(when|postatspecifictime|timestamp|schedule|scheduled|(post|publish|send|scheduled?|due)(at|on|for))$/,
    'at',
  ],
  [/^(image|media|photo|picture|gif)s?\d*(url|link|path|file)?s?\d*$/, 'images'],
  [
    /^(image|media|photo|picture)?\d*(alt|alttexts?|alternativetext)(image|photo|picture)?\d*$|^imagedescription\d*$/,
    'alt',
  ],
  [/^videos?\d*(url|link|path|file)?s?\d*$/, 'video'],
  [/^video(alt|alttext|description)$/, 'videoAlt'],
  [/^(videocaptions|closedcaptions|subtitles?|captions?(url|path|file))s?\d*$/, 'captions'],
  [/^(link|url|linkurl|weblink)s?\d*$/, 'link'],
  [/^hashtags?$/, 'hashtags'],
  [/^(first|followup)comment(text)?$/, 'thread'],
  [
    /^(is)?(draft|archived|deleted|skip|hold|onhold|paused|cancell?ed|disabled|donot(post|publish|send))$/,
    'withheld',
  ],
  [/^(is)?(approved|ready|active|enabled|include|publish|send)$/, 'cleared'],
  [/^(social|target)?(platform|network)s?$|^(post|publish)to$/, 'networks'],
  [/^(lang|languages?)$/, 'langs'],
  [/^contentwarnings?$/, 'labels'],
  [/^(in)?replyto(url|id|post)?$/, 'replyTo'],
  [/^(repost(of|url)|boost|reblog)$/, 'repost'],
  [/^(cw|spoilertext)$/, 'spoiler'],
  [/^(state|status)$/, 'state'],
  [/^(is)?(posted|published|sent)$/, 'sent'],
  [/^lane$/, 'lane'],
  [/^(repeats|recurs|recurring|recurrence|rrule)$/, 'repeat'],
  [/^(isevergreen|recycle)$/, 'evergreen'],
  [/^(evergreen|recycle)(after|every|rest)$/, 'evergreen.after'],
  [/^(evergreen|recycle)until$/, 'evergreen.until'],
  [/^(evergreen|recycle)(times|count)$/, 'evergreen.times'],
  [/^(content|post)category$|^categoryname$/, 'category'],
  [/^(expir(es?|y|ation))(at|on|date|time)?$|^(validuntil|notafter)$/, 'expiresAt'],
  [/^source(url)?$/, 'source'],
  [/^source(date|publishedat)$/, 'source.publishedAt'],
  [/^(source)?evidence$/, 'source.evidence'],
  [/^(source)?evidencenote$/, 'source.evidenceNote'],
];

/** Elsewhere a comment may be a private note. Publer's title is a video's, not an article's. */
const PUBLER_ROLES = new Map([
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
