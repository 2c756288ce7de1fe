import pMap from 'p-map';
import { type Item, type ItemMove, isUnsent } from '../../domain/items/item.ts';
import { finding, findingIn } from '../../domain/problems/finding.ts';
import { remedy, say } from '../../domain/problems/sentence.ts';
import { originIdOf } from '../../domain/recurring/origin.ts';
import type { Recurrence } from '../../domain/recurring/recurrence.ts';
import { readingAt } from '../../domain/schedule/local-time.ts';
import type { Transaction } from '../../store/engine/transaction.ts';
import { readItem } from '../../store/rows/items.ts';
import { readRecurrence } from '../../store/rows/recurrences.ts';
import type { Proposal } from '../changes/proposal.ts';
import { makeEvergreen } from './make-evergreen.ts';
import { waitingReturn } from './reach.ts';
import { recurAfter } from './recur-after.ts';
import { beginRecurrence, occurrencesIn, recurrenceOf, reviseRecurrence } from './recurrences.ts';
import { RESUMING, reachWhole, stopping } from './whole.ts';

// A row stands for all of an item's occurrences, and the first of them remembers it. So an import sees the first as
// unsent for as long as more are to come, and what it then does to the first is done to those.

const READS_AT_ONCE = 32;

/** The item as its row sees it. It is never stored. */
export async function asItsRowSees(tx: Transaction, item: Item): Promise<Item> {
  if (originIdOf(item) !== item.id) return item;
  const recurrence = await readRecurrence(tx, item.channel, item.id);
  if (recurrence && recurs(item, recurrence)) {
    const { pattern, stopped } = recurrence;
    return standingFor(item, { ...pattern, state: stopped?.state ?? 'queued', setAside: stopped?.why });
  }
  const coming = await waitingReturn(tx, item);
  return coming ? standingFor(item, coming) : item;
}

/** The first occurrence has no `repeat` of its own if it went out before its row had one. */
const recurs = (first: Item, { pattern }: Recurrence): boolean =>
  Boolean(first.content.repeat ?? pattern.content.repeat);

type Coming = Pick<Item, 'state' | 'setAside' | 'content' | 'images' | 'quotes' | 'approved'>;

const standingFor = (first: Item, { state, setAside, content, images, quotes, approved }: Coming): Item => ({
  ...first,
  state: state === 'claimed' ? 'queued' : state,
  setAside,
  content,
  images,
  quotes,
  approved,
});

/** The same for a list, in which the first occurrence takes the place of the later ones. */
export async function asRowsSee(tx: Transaction, items: Item[]): Promise<Item[]> {
  const once = items.filter((item) => !originIdOf(item));
  const originIds = new Set(items.flatMap((item) => originIdOf(item) ?? []));
  const seeFirst = async (id: string) => {
    const first = await readItem(tx, id);
    return first ? asItsRowSees(tx, first) : [];
  };
  return once.concat((await pMap(originIds, seeFirst, { concurrency: READS_AT_ONCE })).flat());
}

/** Sees to what follows from an item that a row has just given its form. It gives the item back. */
export async function withOccurrences(proposal: Proposal, item: Item): Promise<Item> {
  if (item.state === 'published' && item.content.evergreen) await makeEvergreen(proposal, item, item);
  if (isUnsent(item) && item.content.repeat && item.placement.at) await beginRecurrence(proposal, item);
  return item;
}

/** Makes a change that a row asks of its item. */
export async function moveByRow(proposal: Proposal, seen: Item, move: ItemMove): Promise<Item> {
  const { tx } = proposal.work;
  const first = (await readItem(tx, seen.id)) ?? seen;
  const recurrence = originIdOf(first) && (await recurrenceOf(proposal, first));
  if (recurrence && (recurs(first, recurrence) || move.set?.content?.repeat))
    return moveRecurrence(proposal, first, recurrence, move);
  if (first.state !== 'published') return withOccurrences(proposal, await proposal.move(first, move));
  const { importedAs, row, placement, publishedAt: _, ...says } = move.set ?? {};
  if (importedAs) proposal.annotate(first.id, { importedAs, row });
  const coming = await waitingReturn(tx, first);
  const moved = coming && (await proposal.move(coming, { ...findingIn(move), to: move.to, set: says }));
  if (says.content?.repeat)
    return (
      (await recurAfter(proposal, { ...first, ...says, placement: placement ?? first.placement })) ?? first
    );
  if (moved) return moved;
  const made = await makeEvergreen(proposal, first, { ...first, ...says });
  return 'code' in made ? first : made;
}

async function moveRecurrence(proposal: Proposal, first: Item, recurrence: Recurrence, move: ItemMove) {
  const { to, set: { importedAs, row, placement, content, images, quotes } = {} } = move;
  const how = findingIn(move);
  if (importedAs) {
    proposal.annotate(first.id, { importedAs, row });
    const at = placement?.at === first.placement.at ? undefined : placement?.at;
    const start = at && readingAt(at, proposal.snapshot.channel.timezone);
    await reviseRecurrence(proposal, recurrence, {
      says: content && { content, images, quotes },
      start,
      namedId: first.id,
      how,
    });
  }
  const whole =
    to === 'queued' ? RESUMING : to === 'held' || to === 'cancelled' ? stopping(to, how) : undefined;
  for (const item of whole
    ? await reachWhole(proposal, proposal.recurrences.get(first.id) ?? recurrence, whole, first.id)
    : [])
    await proposal.move(item, { to, ...how });
  const { stopped } = recurrence;
  if (stopped?.state === 'cancelled' && !to) {
    const words = say`It is still cancelled, and will not go out. ${stopped.why} ${remedy('release', first.id)} ${remedy('reach_all')}`;
    proposal.warnings.push({ ...finding('still_set_aside', words), itemId: first.id });
  }
  // One that has gone out would show nothing of the change.
  const changed = (await occurrencesIn(proposal, first.id)).filter(({ id }) => proposal.find(id));
  const shown = changed.find(isUnsent) ?? (to && changed[0]);
  return proposal.find(first.id) ?? (shown || first);
}
