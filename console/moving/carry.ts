// One item can be picked up, aimed at a place and dropped. The mouse, a finger and the keyboard all come through here.

import type { Problem } from '../../src/domain/errors.ts';
import { act, notice } from '../data/act.ts';
import { type Input, type Item, type Result, read, write } from '../data/api.ts';
import { cell } from '../data/cell.ts';
import { asApiError } from '../data/http.ts';
import { unsettled } from '../data/settling.ts';

export type Where = Omit<Input<'move'>, 'id' | 'force' | 'dryRun'>;

export interface Carried {
  id: string;
  channel: string;
  text: string;
  /** The slot that it was picked up from. */
  at?: string;
  /** Its place beside a neighbour, where its lane alone would not put it back. */
  beside?: Where;
}

export interface Place {
  /** It follows the item's text, as in "to Tomorrow, 09:00". */
  label: string;
  where: Where;
}

export type Verdict = { was: Item; result: Result<'move'> } | { problems: Problem[] };

export const carried = cell<Carried | undefined>(undefined);
export const aim = cell<{ place: Place; verdict?: Verdict } | undefined>(undefined);

/** A pointer crosses many places on its way to the one that is meant. */
const RESTS_FOR = 120;

let judging: Promise<void> | undefined;
let before: Promise<Result<'show'>> | undefined;

/** The attribute that makes an element a place to drop on. */
export const dropOn = (place: Place | undefined) => ({ 'data-drop': place && JSON.stringify(place) });

export const aimedElement = () => document.querySelector<HTMLElement>('[data-aimed]');

export function pickUp(item: Carried): void {
  putBack();
  notice.set(undefined);
  carried.set(item);
}

export function putBack(): void {
  aimAt(null);
  before = undefined;
  carried.set(undefined);
}

export function aimAt(element: HTMLElement | null): void {
  if (element && element === aimedElement()) return;
  aimedElement()?.removeAttribute('data-aimed');
  const item = carried.get();
  const place: Place | undefined = item && element?.dataset.drop && JSON.parse(element.dataset.drop);
  aim.set(place && { place });
  if (!item || !place) return;
  element?.setAttribute('data-aimed', '');
  judging = judge(item, place);
}

async function judge({ id }: Carried, place: Place): Promise<void> {
  const isAimedAt = () => aim.get()?.place === place;
  await new Promise((resolve) => setTimeout(resolve, RESTS_FOR));
  if (!isAimedAt()) return;
  before ??= read('show', { id });
  const verdict = await Promise.all([write('move', { id, ...place.where, dryRun: true }), before]).then(
    ([result, { item }]) => ({ result, was: item }),
    (error: unknown) => {
      before = undefined;
      return { problems: asApiError(error).problems };
    },
  );
  if (isAimedAt()) aim.set({ place, verdict });
}

/** Makes the move once the gates have passed it. A refused one stays in hand, with its reason on screen. */
export async function drop(): Promise<void> {
  const place = aim.get()?.place;
  await judging;
  const now = aim.get();
  if (now?.place === place && now?.verdict && 'result' in now.verdict && unsettled.get() === 0) await move();
}

export async function move(force = false): Promise<void> {
  const item = carried.get();
  const place = aim.get()?.place;
  if (!item || !place) return;
  const { id } = item;
  const was = before ?? read('show', { id });
  putBack();
  const back = await was.then(
    ({ item: was }) => item.beside ?? wayBack(was),
    () => undefined,
  );
  const offer = back && { label: 'Undo', run: () => act('move', { id, ...back }, 'Moved back') };
  await act('move', { id, ...place.where, force }, `Moved ${place.label}`, { offer });
  // Its row or card has been drawn anew, and the focus went with the old one.
  const grips = [...document.querySelectorAll<HTMLElement>(`[data-grip="${CSS.escape(id)}"]`)];
  if (document.activeElement === document.body)
    grips.find((grip) => grip.checkVisibility())?.focus({ preventScroll: true });
}

/** A change of lane keeps an item's rank, so its old lane is its old place. An evergreen item's rest cannot be begun again. */
const wayBack = ({ lane, at, plannedFor }: Item): Where | undefined =>
  ({
    open: { open: true },
    pinned: { at: at ?? undefined },
    planned: { plannedFor: plannedFor ?? undefined },
    reserve: { reserve: true },
    evergreen: undefined,
  })[lane];
