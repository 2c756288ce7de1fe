import { generateKeyBetween } from 'fractional-indexing';
import * as z from 'zod';
import { checksumOf } from '../../domain/checksum.ts';
import { Failure } from '../../domain/errors.ts';
import { type Item, type ItemMove, laneOf, type Placement } from '../../domain/items/item.ts';
import { type Finding, finding } from '../../domain/problems/finding.ts';
import { remedy, say, technical } from '../../domain/problems/sentence.ts';
import { isResting } from '../../domain/recurring/evergreen.ts';
import { readPlacement } from '../../intake/placement.ts';
import { listBesideRank } from '../../store/rows/items.ts';
import { type Changing, changeItems, refusal, severalChangedShape } from '../changes/change-item.ts';
import { defineOperation } from '../operation.ts';
import { FIRST_DEPTH } from '../reports/outlook.ts';
import { forceFlag, requireItem } from '../scope.ts';

const destinationShape = {
  at: z.string().optional().describe('Pin it to this time.'),
  plannedFor: z.string().optional().describe('Send it once this time has come.'),
  reserve: z.boolean().optional().describe('Keep it as a substitute.'),
  open: z.boolean().optional().describe('Drop its pin, label or place in the reserve.'),
  top: z.boolean().optional().describe('Put it first in its lane.'),
  bottom: z.boolean().optional().describe('Put it last in its lane.'),
  before: z.string().optional().describe("Put it just before this item, in that item's lane."),
  after: z.string().optional().describe("Put it just after this item, in that item's lane."),
};

type Where = z.output<z.ZodObject<typeof destinationShape>>;

/** A claimed item leaves its slot. */
export const move = defineOperation(
  {
    name: 'move',
    summary: "Change an unsent item's lane, or its place in the lane.",
    scope: 'write',
    input: { id: z.string(), ...destinationShape, force: forceFlag },
    output: severalChangedShape,
  },
  (runtime, { id, force, ...where }) => {
    const given = (...options: unknown[]) => options.filter(Boolean).length;
    const lanes = given(where.at, where.plannedFor, where.reserve, where.open, where.before, where.after);
    const places = given(where.top, where.bottom, where.before, where.after);
    if (lanes + places === 0 || lanes > 1 || places > 1) {
      throw new Failure('usage', [finding('no_place', remedy('choose_one_place'))]);
    }
    return changeItems(runtime, { id, force }, async (changing): Promise<ItemMove | undefined> => {
      const { item } = changing;
      const anchorId = where.before ?? where.after;
      const anchor = anchorId === undefined ? undefined : await requireItem(changing.work.tx, anchorId);
      const placement = anchor ? laneBeside(item, anchor) : newLane(changing, where);
      if (
        (where.top || where.bottom) &&
        (placement.at ?? placement.plannedFor ?? placement.restingSince) &&
        !placement.reserve
      ) {
        throw refusal(
          item,
          finding(
            'has_a_time',
            say`It is ${laneOf(placement)}, so its time decides its turn. ${remedy('drop_time')}`,
          ),
        );
      }
      const staysFirst = where.top || places === 0;
      if (item.state === 'claimed' && staysFirst && checksumOf(placement) === checksumOf(item.placement))
        return undefined;
      const set = { placement, rank: places > 0 ? await newRank(changing, where, anchor) : item.rank };
      const beside = anchor
        ? say`, ${where.before ? 'before' : 'after'} ${technical(anchor.id, 'another item')}`
        : '';
      const end = where.top ? 'the top of ' : where.bottom ? 'the bottom of ' : '';
      const words = say`Moved to ${end}the ${laneOf(placement)} lane${beside}.`;
      return { to: item.state === 'claimed' ? 'queued' : undefined, set, code: 'moved', ...words };
    });
  },
);

function newLane({ item, proposal }: Changing, where: Where): Placement {
  if (!(where.at || where.plannedFor || where.reserve || where.open)) return item.placement;
  const complaints: Finding[] = [];
  const placement = readPlacement(where, proposal.snapshot.channel, complaints);
  if (complaints.length > 0) throw refusal(item, ...complaints);
  return placement;
}

function laneBeside(item: Item, anchor: Item): Placement {
  const usable = anchor.state === 'queued' && anchor.channel === item.channel && anchor.id !== item.id;
  if (usable && anchor.placement.at === undefined && !isResting(anchor)) return anchor.placement;
  throw refusal(
    item,
    finding(
      'bad_neighbour',
      `It can go beside only another queued item of its channel that is neither pinned nor resting, and ${anchor.id} is not one.`,
      { other: { id: anchor.id, state: anchor.state } },
    ),
  );
}

async function newRank(
  { item, proposal, work }: Changing,
  where: Where,
  anchor: Item | undefined,
): Promise<string> {
  const { items } = anchor
    ? await proposal.read({ depth: FIRST_DEPTH, changed: [anchor] })
    : proposal.snapshot;
  // Items that are set aside keep their ranks, and may come back to them.
  const aside = await Promise.all(
    (['held', 'cancelled', 'expired'] as const).map((state) =>
      listBesideRank(work.tx, item.channel, state, anchor?.rank ?? ''),
    ),
  );
  const ranks = [...items, ...aside.flat()].map(({ rank }) => rank).sort();
  if (where.top) return generateKeyBetween(undefined, ranks[0]);
  if (!anchor) return proposal.nextRank();
  if (where.before) {
    const previous = ranks.findLast((rank) => rank < anchor.rank);
    return generateKeyBetween(previous, anchor.rank);
  }
  const next = ranks.find((rank) => rank > anchor.rank);
  return next === undefined ? proposal.nextRank() : generateKeyBetween(anchor.rank, next);
}
