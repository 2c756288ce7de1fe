import { deepStrictEqual } from 'node:assert';
import type { Instant } from '../../src/domain/time.ts';
import type { ItemView, SlotView } from '../../src/operations/views.ts';
import type { Post } from '../sandbox/pds.ts';
import { readItems, readSlots } from './commands.ts';
import { CANCELLED, PLANNED, SCENES } from './scenes.ts';
import type { Stage } from './stage.ts';

/** Slotline's account of what happened, beside the PDS's. */
export interface Evidence {
  slots: SlotView[];
  items: ItemView[];
  posts: Post[];
  /** When each request to write a post reached the proxy in front of the PDS. */
  arrivals: Instant[];
}

export async function gatherEvidence(stage: Stage, slotIds: string[]): Promise<Evidence> {
  return {
    slots: (await readSlots(stage)).filter(({ id }) => slotIds.includes(id)),
    items: await readItems(stage),
    posts: await stage.account.posts(),
    arrivals: stage.proxy.requests.filter(({ method }) => method === 'putRecord').map(({ at }) => at),
  };
}

/** Slots send in turn, so the nth request belongs to the nth filled slot. `verify` holds them to that. */
export const latenessOf = ({ slots, arrivals }: Evidence): number[] =>
  slots.filter(({ uri }) => uri).map(({ at }, index) => (arrivals[index] ?? Number.NaN) - Date.parse(at));

/** Throws, with the difference, unless all went as the scenes said that it would. */
export function verify(evidence: Evidence): void {
  const { slots, items, posts, arrivals } = evidence;
  const item = (id: string | null) => items.find((each) => each.id === id);
  const filled = slots.filter(({ uri }) => uri);
  const features = posts.flatMap(({ value }) => value.facets ?? []).flatMap((facet) => facet.features);
  deepStrictEqual(
    {
      slots: slots.map(({ state, itemId, reason }) => ({ state, itemId, reason })),
      posts: posts.map(({ uri, value }) => ({ uri, text: value.text })),
      requests: arrivals.length,
      early: latenessOf(evidence).filter((late) => late < 0),
      facets: new Set(features.map(kindOf)),
      unsent: [item(CANCELLED)?.state, item(PLANNED.id)?.state],
    },
    {
      slots: SCENES.map(({ expected }) => expected),
      posts: filled.map(({ uri, itemId }) => ({ uri, text: item(itemId)?.text })),
      requests: filled.length,
      early: [],
      facets: new Set(['link', 'tag', 'mention']),
      unsent: ['cancelled', 'queued'],
    },
  );
}

export const kindOf = ({ $type }: { $type: string }): string => $type.slice($type.indexOf('#') + 1);
