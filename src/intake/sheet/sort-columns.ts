import { type Finding, finding } from '../../domain/problems/finding.ts';
import { remedy, say } from '../../domain/problems/sentence.ts';
import { nearest, squash } from '../../domain/text/spelling.ts';
import type { Column } from './columns.ts';
import type { Line } from './header.ts';
import { aboutNetwork } from './network-columns.ts';
import { asSwitch, isSwitch, isTime } from './values.ts';
import { type Named, variantOf } from './variant-columns.ts';

/** The roles that several columns may share: a date and a time, or numbered images. */
const SHARED_ROLES = [
  'at',
  'plannedFor',
  'publishedAt',
  'expiresAt',
  'images',
  'video',
  'captions',
  'alt',
  'thread',
  'link',
  'withheld',
  'cleared',
  'ticked',
  'variant',
];

const NAMED_FOR_CHANNEL =
  'is named for a channel. Add "text" to its name if it holds texts, or name each row\'s channels in a "Channels" column';

const CELLS_SAMPLED = 20;

export const quoted = (columns: Column[]): string => columns.map(({ name }) => `"${name}"`).join(', ');

/** Sorts the columns into those that are read, those that can be left out, and those that can be neither. */
export function sortColumns(named: Column[], lines: Line[], networks: string[], channels: Named[] = []) {
  const columns = named.map((column): Column => {
    const variant = column.role ? undefined : variantOf(column, channels);
    if (variant) return { ...column, role: 'variant', variant };
    const { network, rest } = aboutNetwork(column, networks);
    return network === 'wanted' && rest === '' ? { ...column, role: 'ticked' } : column;
  });
  const roles = new Map<string, Column[]>();
  const unused: Column[] = [];
  const objections: Finding[] = [];
  for (const column of columns) {
    const { role, name, index } = column;
    const others = roles.get(role ?? '') ?? [];
    if (role && (others.length === 0 || SHARED_ROLES.includes(role))) {
      roles.set(role, [...others, column]);
      continue;
    }
    const filled = lines.map(({ cells, links }) => links?.get(index) ?? cells[index] ?? '').filter(Boolean);
    if (filled.length === 0) continue;
    const objection = role
      ? `means the same as ${quoted(others)}. Remove one of them`
      : channels.some((channel) => squash(channel.name) === column.key)
        ? NAMED_FOR_CHANNEL
        : objectionTo(column, filled, columns, networks);
    const words = say`The column "${name}" ${objection ?? ''}, or ${remedy('ignore_column', name)}`;
    if (objection) objections.push(finding('unclear_column', words, { field: name }));
    // Metricool has dozens of other networks' options, all turned off.
    else if (aboutNetwork(column, networks).network !== 'other' || filled.some(asSwitch)) unused.push(column);
  }
  return { roles, unused, objections };
}

const TIME_WORD =
  /\b(date|time|datetime|timezone|zone|tz|when|due|day|hour|minute|month|year|schedul\w*|planned)\b/;
/** Times and addresses that say nothing about what is to go out, or when. */
const BOOKKEEPING = /created|updated|modified|edited|added|predicted|^(permalink|uri)$|^videothumbnail/;
const UNMISTAKABLE = [
  'plannedFor',
  'publishedAt',
  'posted_at',
  'Posting Time',
  'Image URL',
  'channel',
  'reserve',
  'platforms',
];

const PART_OF_TEXT = 'may be part of what its rows say. Put it in the text';

const TRAPS: [key: RegExp, objection: string][] = [
  [/^(attachment|audio)s?\d*(url|link|path|file)?s?\d*$/, 'holds media that cannot be sent. Remove it'],
  [
    /^(approval|review|stage$|(post|publish)status|expir|embargo|repeat|recur|visibility|privacy|private)/,
    'may decide whether its rows go out. Say that in a "Status" column',
  ],
  [/^(cta|calltoaction|mentions?|signature|footer|suffix|prefix|emojis?)$/, PART_OF_TEXT],
  [
    /^(text|post|tweet|message|content|part|reply|thread)\d+$/,
    'may continue its rows. Put the posts that follow in a "thread" column, separated by ||',
  ],
  [/^(sensitive|nsfw|spoiler\w*|cw)$/, 'may ask for a warning. Give that in a "Content warning" column'],
  [/^poll/, 'asks for what cannot be sent. Remove it'],
];

/** Why a column that has no role cannot simply be left out: its rows would go out early, incomplete, or unmeant. */
function objectionTo(
  column: Column,
  filled: string[],
  columns: Column[],
  networks: string[],
): string | undefined {
  const { name, key } = column;
  const sample = filled.slice(0, CELLS_SAMPLED);
  if (BOOKKEEPING.test(key)) return undefined;
  const { network, rest = '' } = aboutNetwork(column, networks);
  if (network === 'wanted' && filled.some(asSwitch)) return PART_OF_TEXT;
  if (network === 'other') {
    const isTicked = rest.length < 2 && sample.every(isSwitch) && filled.some(asSwitch);
    return isTicked && !columns.some(({ role }) => role === 'ticked')
      ? `says which rows are for that network, and no column says so of ${networks.join(' or ')}. Add one called "${networks[0]}"`
      : undefined;
  }
  const meant = nearest(key, UNMISTAKABLE);
  if (meant) return `is not understood. Did you mean "${meant}"? Rename it`;
  const trap = TRAPS.find(([pattern]) => pattern.test(key));
  if (trap && filled.some(asSwitch)) return trap[1];
  if (/^(social)?(account|profile|brand)s?(name|id)?s?$/.test(key) && new Set(filled).size > 1) {
    return 'shares the rows among several accounts. Keep only the rows of one, name their channels in a "channel" column';
  }
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ').toLowerCase();
  if (TIME_WORD.test(words) || sample.some(isTime)) {
    return 'looks like a time, but is not understood. Call it "at" to pin its rows, "plannedFor" to send them once it has come, or "posted_at" if they have gone out';
  }
  if (sample.every((cell) => /^https?:\/\/\S+$/i.test(cell))) {
    return 'holds addresses. Call it "Link" to add them to the text, or "Image URL" if they are pictures';
  }
  return columns.some(({ role }) => role === 'text')
    ? undefined
    : 'is not understood, and no column is called "Text". Rename it';
}
