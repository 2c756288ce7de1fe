import * as z from 'zod';
import { Failure, type Problem } from '../../domain/errors.ts';
import { type Item, isUnsent } from '../../domain/items/item.ts';
import { type Finding, finding, findingIn } from '../../domain/problems/finding.ts';
import { remedy, say } from '../../domain/problems/sentence.ts';
import { occurrenceId } from '../../domain/recurring/origin.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { transact } from '../../runtime/work.ts';
import { channelNamed } from '../../settings/schema.ts';
import type { Transaction } from '../../store/engine/transaction.ts';
import { readItem } from '../../store/rows/items.ts';
import { type Batch, inBatch } from '../changes/batch.ts';
import { leftUnchanged, reachOfName, requireNamed } from '../groups/reach.ts';
import { defineOperation } from '../operation.ts';
import { reachWholes, stopping } from '../recurring/whole.ts';
import { requireItem } from '../scope.ts';
import { type ItemView, itemSchema, itemView, problemsSchema } from '../views.ts';
import { cancelledWith, markUnpublished, returnToStop } from './mark.ts';
import { otherTurnsStillUp } from './other-turns.ts';

/** A deletion is safe to repeat, so a lost answer need not be the caller's trouble. */
const TRIES = 3;

/** The mark is committed before the first request, so whatever becomes of that, nothing sends the item again. */
export const unpublish = defineOperation(
  {
    name: 'unpublish',
    summary: 'Delete a published post, with its thread, from its network.',
    details:
      'It stays on the record, and is never sent again. If the network fails, "unpublished.deletedAt" is null: ask again.',
    scope: 'write',
    faces: ['cli', 'http'],
    input: {
      id: z.string(),
      all: z
        .boolean()
        .default(false)
        .describe('Also in its other channels, and cancel whatever of it is still to go out.'),
      reason: z.string().max(500).optional().describe('Why, for its trail.'),
    },
    output: {
      changed: z.boolean().describe('False if it was already as asked.'),
      item: itemSchema,
      items: z.array(itemSchema).describe('All that were deleted or cancelled. "item" is the first.'),
      warnings: problemsSchema,
    },
  },
  async (runtime, { dryRun, ...asked }) => {
    const { marked, cancelled, changed, warnings } = await inBatch(runtime, (batch) => mark(batch, asked));
    // Side by side, so that one network's outage does not hold back another.
    const outcomes = await Promise.all(marked.map((item) => (dryRun ? { item } : remove(runtime, item))));
    const all = [...outcomes.map(({ item }) => item), ...cancelled];
    const items = all.map((item) => itemView(item, runtime)) as [ItemView, ...ItemView[]];
    const result = { changed, item: items[0], items, warnings };
    const problems = outcomes.flatMap((outcome) => ('problem' in outcome && outcome.problem) || []);
    if (problems.length === 0) return result;
    const isOutside = problems.some(({ code }) => code !== 'not_deletable');
    throw new Failure(isOutside ? 'outside' : 'refused', problems, { details: result });
  },
);

async function mark(batch: Batch, { id, all, reason }: { id: string; all: boolean; reason?: string }) {
  const { work } = batch;
  const { tx, runtime } = work;
  const { named, others } = await requireNamed(tx, id, { all });
  const [first] = named;
  const published = (await inSameTurn(tx, named)).filter(({ state }) => state === 'published');
  const [sent] = published;
  if (!sent) {
    const words = say`It is ${first.state}, and has not gone out. ${remedy('cancel_instead', id)}`;
    throw new Failure('refused', [{ itemId: id, ...finding('not_published', words) }]);
  }
  const warnings: Problem[] = others.filter(isStillOn).map(leftUnchanged);
  const objections = published.flatMap((item) => {
    const objection = objectionTo(runtime, item);
    return objection ? { ...objection, itemId: item.id } : [];
  });
  // A folder among a cross-post's channels must not keep the post on the networks.
  if (objections.length === published.length) throw new Failure('refused', objections);
  warnings.push(...objections);

  const move = cancelledWith(sent);
  const { items } = await reachOfName(tx, id, { all });
  const reached = all ? await reachWholes(batch, items, stopping('cancelled', findingIn(move)), id) : items;
  const toCome = reached.filter(isUnsent);
  if (!all && sent.content.repeat) {
    const words = say`Its later occurrences will still go out. ${remedy('reach_all')}`;
    warnings.push({ ...finding('one_occurrence', words), itemId: sent.id });
  }
  for (const item of published) toCome.push(...[(await returnToStop(tx, item)) ?? []].flat());
  const cancelled: Item[] = [];
  for (const item of new Map(toCome.map((each) => [each.id, each])).values()) {
    const proposal = await batch.proposalFor(channelNamed(runtime.settings, item.channel));
    cancelled.push(await proposal.move(item, move));
  }
  const how = finding('unpublished', reason ? `Unpublished: ${reason}` : 'Unpublished by hand.');
  const deletable = published.filter((item) => !objections.some(({ itemId }) => itemId === item.id));
  const marked = deletable.map((item) =>
    item.unpublished ? item : markUnpublished(work, item, { at: work.now() }, how),
  );
  for (const item of deletable) warnings.push(...(await otherTurnsStillUp(tx, item)));
  warnings.push(...(await batch.submit()));
  const changed = cancelled.length > 0 || marked.some(({ unpublished }) => !unpublished?.deletedAt);
  return { marked, cancelled, changed, warnings };
}

const isStillOn = (item: Item): boolean =>
  isUnsent(item) || (item.state === 'published' && !item.unpublished);

/** A group lists first occurrences. Where a later one is named, it means the same one in each other channel. */
async function inSameTurn(tx: Transaction, [named, ...firsts]: [Item, ...Item[]]): Promise<Item[]> {
  if ((named.origin?.id ?? named.id) === named.id) return [named, ...firsts];
  const suffix = named.id.slice(named.id.lastIndexOf('~') + 1);
  const later = await Promise.all(firsts.map(({ id }) => readItem(tx, occurrenceId(id, suffix))));
  return [named, ...later.filter((item) => item !== undefined)];
}

function objectionTo(runtime: Runtime, item: Item): Finding | undefined {
  const { name, removed, destination, rules } = channelNamed(runtime.settings, item.channel);
  const byHand = (cause: string) => finding('not_deletable', `${cause} Delete it there by hand.`);
  if (removed) return byHand(`Its channel, ${name}, is not in the settings.`);
  if (!runtime.destination(destination).remove)
    return byHand(`Channel ${name} publishes to ${rules.name}, where Slotline deletes nothing.`);
  return item.uri || item.slotId ? undefined : byHand('It was imported as history, with no address.');
}

async function remove(runtime: Runtime, item: Item): Promise<{ item: Item; problem?: Problem }> {
  if (item.unpublished?.deletedAt) return { item };
  const destination = runtime.destination(channelNamed(runtime.settings, item.channel).destination);
  for (let tries = 1; ; tries++) {
    const answer = await destination.remove?.(item);
    if (!answer || answer.kind === 'removed') break;
    const problem = (code: string, next: string) => ({
      item,
      problem: {
        itemId: item.id,
        ...finding(code, `It will not be sent again, but may still be there. ${answer.reason} ${next}`),
      },
    });
    if (answer.kind === 'rejected') return problem('not_deletable', 'Delete it there by hand.');
    if (tries === TRIES || answer.cause === 'login_failed' || answer.retryAt)
      return problem(answer.cause, 'Unpublish it again later.');
  }
  return transact(runtime, async (work) => {
    const stored = await requireItem(work.tx, item.id);
    const { at = work.now(), deletedAt } = stored.unpublished ?? {};
    const how = finding('deleted', 'Deleted at its destination.');
    return { item: deletedAt ? stored : markUnpublished(work, stored, { at, deletedAt: work.now() }, how) };
  });
}
