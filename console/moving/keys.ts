import { aimAt, aimedElement, drop, putBack } from './carry.ts';

const STEPS: Record<string, { forward: boolean; sideways?: boolean }> = {
  ArrowDown: { forward: true },
  ArrowUp: { forward: false },
  ArrowRight: { forward: true, sideways: true },
  ArrowLeft: { forward: false, sideways: true },
};

/** What the keys do while an item is in hand. */
export function onKey(event: KeyboardEvent): void {
  const { key, target } = event;
  const step = STEPS[key];
  if (key === 'Escape') putBack();
  // Any other control keeps its own keys, so that another week can be chosen meanwhile.
  if (event.altKey || (target instanceof Element && target.matches('input, select'))) return;
  if (step) {
    event.preventDefault();
    const next = placeAfter(aimedElement() ?? document.querySelector('[data-grip][aria-pressed=true]'), step);
    next?.scrollIntoView({ block: 'center' });
    if (next) aimAt(next);
  } else if (
    key === 'Enter' &&
    aimedElement() &&
    !(target instanceof Element && target.matches('.carrying *'))
  ) {
    event.preventDefault();
    void drop();
  }
}

/** Up and down go through the places in order. Left and right go to the nearest in the next column, if there is one. */
function placeAfter(from: Element | null, { forward, sideways }: (typeof STEPS)[string]) {
  const isShown = (element: Element) => element.checkVisibility();
  const side = forward ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const places = [...document.querySelectorAll<HTMLElement>('[data-drop]')].filter(
    (place) =>
      isShown(place) &&
      ![...place.querySelectorAll('[data-drop]')].some(isShown) &&
      (!from || from.compareDocumentPosition(place) & side),
  );
  if (!forward) places.reverse();
  if (!from || !sideways) return places[0];
  const here = (from.closest('[data-drop], .slot') ?? from).getBoundingClientRect();
  const beside = places
    .map((place) => ({ place, box: place.getBoundingClientRect() }))
    .filter(({ box }) => (forward ? box.left >= here.right : box.right <= here.left))
    .map(({ place, box }) => ({ place, distance: Math.hypot(box.left - here.left, box.top - here.top) }));
  return beside.sort((a, b) => a.distance - b.distance)[0]?.place ?? places[0];
}
