import pMap from 'p-map';
import type { Problem } from '../../domain/errors.ts';
import { derivedGroup, memberId } from '../../domain/items/group.ts';
import type { Finding } from '../../domain/problems/finding.ts';
import type { Entry } from '../../intake/entry.ts';
import type { Settings } from '../../settings/schema.ts';
import type { Transaction } from '../../store/engine/transaction.ts';
import { readItem } from '../../store/rows/items.ts';
import type { Match } from '../changes/match.ts';
import { readMembers } from './members.ts';
import { type Member, References } from './references.ts';

const READS_AT_ONCE = 32;

/** The entries of each row, which follow one another. */
function byRow(entries: Entry[]): Entry[][] {
  const rows: Entry[][] = [];
  for (const entry of entries) {
    const last = rows.at(-1);
    if (entry.crossPost && last?.[0]?.crossPost === entry.crossPost) last.push(entry);
    else rows.push([entry]);
  }
  return rows;
}

/** The items that a row's id stands for already. */
async function holdersOf(tx: Transaction, [{ givenId, crossPost, channel } = {}]: Partial<Entry>[]) {
  if (givenId === undefined) return [];
  const item = await readItem(tx, givenId);
  if (item && !crossPost && item.channel === channel?.name) return [item];
  return [...(item ? [item] : []), ...(await readMembers(tx, givenId))];
}

/** A row that gains or loses a channel keeps the items that it has, so none goes out again under another id. */
function idOf(entry: Entry, row: Entry[], holders: Member[]): string {
  const { givenId, crossPost, channel } = entry;
  if (givenId === undefined) return entry.id;
  const holderIn = ({ channel: { name } }: Entry) => holders.find((holder) => holder.channel === name);
  // With no channel in common the id is another row's, and this one is refused for it.
  const holder = holderIn(entry) ?? (row.some(holderIn) ? undefined : holders[0]);
  return holder?.id ?? (crossPost ? memberId(givenId, channel.name) : givenId);
}

/** Gives each entry the id of its own item, and the ids of the items that it means by the names that it gives. */
export async function identify(tx: Transaction, settings: Settings, read: Entry[]) {
  const references = new References(tx, settings);
  const rows = byRow(read);
  const stored = await pMap(rows, (row) => holdersOf(tx, row), { concurrency: READS_AT_ONCE });
  const entries = rows.flatMap((row, index) => {
    const name = row[0]?.givenId;
    const holders = [...(references.arriving.get(name ?? '') ?? []), ...(stored[index] ?? [])];
    const own = row.map((entry) => ({ ...entry, id: idOf(entry, row, holders) }));
    const members = [...own.map(({ id, channel }) => ({ id, channel: channel.name })), ...holders];
    for (const each of name === undefined ? [] : [name, ...own.map(({ id }) => id)])
      references.arriving.set(each, members);
    return own;
  });

  const problems: Problem[] = [];
  for (const entry of entries) {
    const { id, content, channel, origin, replaces } = entry;
    const complaints: Finding[] = [];
    entry.content = await references.resolve(content, channel, complaints);
    entry.replaces = replaces && ((await references.nearest(replaces, channel))?.id ?? replaces);
    problems.push(...complaints.map((complaint) => ({ ...origin, itemId: id, ...complaint })));
  }
  return { entries, problems };
}

/** The group of each entry of a cross-post: its row's id, or else the group that one of its items has, or a new one. */
export function groupsOf(entries: Entry[], matches: Match[]): Map<Entry, string> {
  const groups = new Map<Entry, string>();
  let done = 0;
  for (const row of byRow(entries)) {
    const own = matches.slice(done, done + row.length);
    done += row.length;
    if (!row[0]?.crossPost) continue;
    const group =
      row[0].givenId ??
      own.find(({ stored }) => stored?.group)?.stored?.group ??
      derivedGroup(own.map(({ id }) => id));
    for (const entry of row) groups.set(entry, group);
  }
  return groups;
}
