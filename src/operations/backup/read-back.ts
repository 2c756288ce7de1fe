import { placeOf } from '../../destinations/index.ts';
import type { Advanced, Published } from '../../destinations/port.ts';
import { messageOf } from '../../domain/errors.ts';
import { byPlace, type Item, isPending } from '../../domain/items/item.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import type { Instant } from '../../domain/time.ts';
import { queueReturn } from '../../runtime/returns.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { transact } from '../../runtime/work.ts';
import { withReferred } from '../../steps/referred.ts';
import { isOut, uriOf } from '../../steps/thread.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { takenFrom } from '../../store/rows/addresses.ts';
import { partOf, readItem } from '../../store/rows/items.ts';
import { occurrencesSince } from './occurrences-since.ts';
import { isBeingSent, markPublished } from './reconcile.ts';

/** Items leave from the head of a lane, and asking after a whole stock would run into rate limits. */
const ABSENT_IN_A_ROW = 10;

/**
 * Asks the destination which of the export's unsent items have gone out since, so that the forecast and the gates
 * know before the first slot. Sending once does not rest on this: every send reads its key back.
 */
export async function readBack(runtime: Runtime, channel: Channel, unsent: Item[], exportedAt: Instant) {
  const found: string[] = [];
  const lanes = new Map<string, Item[]>();
  for (const item of unsent.toSorted(byPlace)) {
    const name = isPending(item) ? partOf(item) : 'aside';
    const lane = lanes.get(name) ?? [];
    lane.push(item);
    lanes.set(name, lane);
  }
  for (const lane of [...lanes.values(), ...(await occurrencesSince(runtime, channel, exportedAt))]) {
    let absent = 0;
    for (let item = lane.shift(); item && absent < ABSENT_IN_A_ROW; item = lane.shift()) {
      if ((await readItem(new Transaction(runtime.store), item.id))?.state === 'published') continue;
      // Asked by the export's key, which is not the store's if the same row was imported again.
      const answer = await lookUp(runtime, channel, item);
      if (answer.kind === 'unavailable') {
        const warning = `Could not ask ${placeOf(channel.destination)} what has gone out since the export. Run the restore again once it answers. ${answer.reason}`;
        return { found, warning };
      }
      absent = answer.kind === 'absent' ? absent + 1 : 0;
      const recorded = isOut(answer) && (await recordFinding(runtime, item, answer));
      if (!recorded) continue;
      found.push(item.id);
      // An evergreen may have returned since, and more than once. A search looks back to when its item was added.
      if (recorded.next) lane.unshift({ ...recorded.next, added: item.added });
    }
  }
  return { found };
}

function lookUp(runtime: Runtime, channel: Channel, item: Item) {
  const destination = runtime.destination(channel.destination);
  const tx = new Transaction(runtime.store);
  const recorded = { isTaken: takenFrom(tx, item), outgoing: () => withReferred(tx, item) };
  return (destination.search?.(item, recorded, 'all') ?? destination.lookUp(item)).catch(
    (error: unknown) => ({ kind: 'unavailable', reason: messageOf(error) }) as const,
  );
}

const recordFinding = (runtime: Runtime, sought: Item, found: Published | Advanced) =>
  transact(runtime, async (work) => {
    const stored = await readItem(work.tx, sought.id);
    if (!stored && sought.origin?.reading === undefined) return false;
    if (!stored) work.createItem(sought);
    const item = stored ?? sought;
    if (item.state === 'published' || (await isBeingSent(work, item))) return false;
    const message = 'Found at the destination by a restore: it went out after the export.';
    const published = await markPublished(work, item, {
      set: { publishedAt: work.now(), uri: uriOf(found), posts: found.posts },
      code: 'found_published',
      message,
    });
    return { next: await queueReturn(work, published) };
  });
