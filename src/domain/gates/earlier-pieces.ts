import type { Content, Item } from '../items/item.ts';
import { referredId } from '../items/reference.ts';
import { RELATIONS } from '../items/relations.ts';
import type { Facts, OtherItem } from '../problems/finding.ts';
import { say, technical, type Words } from '../problems/sentence.ts';
import { isResting } from '../recurring/evergreen.ts';
import type { Filter, History } from '../sameness/history.ts';
import { goesOutAsArticle, type Piece, traitsOf } from '../sameness/piece.ts';
import type { Channel } from '../schedule/channel.ts';
import { localDate, localTime } from '../schedule/local-time.ts';
import { type Instant, rfc3339 } from '../time.ts';
import { type GateContext, refuse, wait } from './gate.ts';

// What `duplicate` and `citation` both ask of the pieces that came before an item, and how they tell of one.

const hasRelation = ({ relation = '' }: Content): boolean => RELATIONS.includes(relation.toLowerCase());

/** The item that `sequel_to` names, in whatever state, if it is another of the same channel. */
export function namedOriginal({ id, channel, content }: Item, { items }: GateContext): Item | undefined {
  const original = items.get(content.sequel_to ?? '');
  return original?.channel === channel && original.id !== id ? original : undefined;
}

/** The same, if the item also says how it follows. */
export const originalOf = (item: Item, context: GateContext): Item | undefined =>
  hasRelation(item.content) || item.content.allowRepeat ? namedOriginal(item, context) : undefined;

/** How long it must be since the same was said. An article is never said again. */
const repeatWindow = (content: Content, channel: Channel): number =>
  goesOutAsArticle(content, channel) ? Number.POSITIVE_INFINITY : channel.duplicateWindow;

/** How far back the gates look for these items. A line of sequels may begin at any time. */
export const lookBack = (channel: Channel, items: Item[]): number =>
  items.some(({ content }) => content.sequel_to || goesOutAsArticle(content, channel))
    ? Number.POSITIVE_INFINITY
    : Math.max(channel.duplicateWindow, channel.siblingWindow);

/** The pieces that an item may not repeat, and those that it may not be a sibling of. */
export function filtersFor(
  item: Item,
  context: GateContext,
): Record<'unrepeatable' | 'unrelated' | 'recent', Filter> {
  const { channel, history, queue, sendAt } = context;
  const { series } = traitsOf(item, channel);
  const lineOf = (id: string) => history.lineOf(queue?.lineOf(id) ?? id);
  // A reply goes on with its post's story, as a sequel does.
  const line = lineOf(originalOf(item, context)?.id ?? referredId(item.content) ?? item.id);
  const first = item.origin?.id ?? item.id;
  const within = (window: number) => (piece: Piece) =>
    (piece.origin ?? piece.id) !== first && Math.abs(sendAt - piece.at) <= window;
  return {
    unrepeatable: within(repeatWindow(item.content, channel)),
    recent: within(channel.siblingWindow),
    unrelated: (piece) => !(series && piece.series === series) && lineOf(piece.id) !== line,
  };
}

/** A resting return is in no hurry, so it waits until the piece that it clashes with is old enough. */
export const refuseUntil = (item: Item, until: Instant, code: string, words: Words, facts: Facts) =>
  isResting(item) ? wait(code, words, { ...facts, until: until + 1 }) : refuse(code, words, facts);

/** Quotes a piece: `intro ("An introduction"), published on 2027-01-04`. It gives the same as facts. */
export function cite(piece: Piece, from: History, context: GateContext): { words: Words; other: OtherItem } {
  const { id, title, excerpt } = piece;
  const { timezone } = context.channel;
  const text = title ?? excerpt;
  const quoted = technical(text ? `${id} ("${text}")` : id, text ? `“${text}”` : 'another item');
  if (from === context.history && !piece.expected) {
    const words = say`${quoted}, published on ${localDate(piece.at, timezone)}`;
    return { words, other: { id, state: 'published', at: rfc3339(piece.at), text } };
  }
  const at = piece.expected ? piece.at : context.turnOf?.(id);
  const words = say`${quoted}, which is queued${at === undefined ? '' : ` for ${localTime(at, timezone)}`}`;
  return { words, other: { id, state: 'queued', at: at === undefined ? undefined : rfc3339(at), text } };
}
