import { cell } from '../data/cell.ts';
import { aim, aimAt, type Carried, carried, drop, pickUp, putBack } from './carry.ts';

/** Pixels. A press that strays less than this is a click. */
const SLACK = 6;
/** Pixels from the top or bottom of the window, within which the page scrolls. */
const EDGE = 72;

/** Where the pointer is, while it drags. */
export const pointer = cell<{ x: number; y: number } | undefined>(undefined);

export const placeAround = (target: EventTarget | null) =>
  target instanceof Element ? target.closest<HTMLElement>('[data-drop]') : null;

/** Follows a press, which becomes a drag if it moves. */
export function press(down: PointerEvent, item: Carried): void {
  if (down.button !== 0 || !down.isPrimary) return;
  const listening = new AbortController();
  let isDragging = false;

  function look() {
    const at = pointer.get();
    if (!at || !carried.get()) return;
    const speed = Math.min(0, at.y - EDGE) + Math.max(0, at.y - innerHeight + EDGE);
    if (speed !== 0) scrollBy(0, speed / 5);
    const place = placeAround(document.elementFromPoint(at.x, at.y));
    if (place || aim.get()) aimAt(place);
  }
  function eachFrame() {
    if (listening.signal.aborted) return;
    look();
    requestAnimationFrame(eachFrame);
  }
  function follow({ clientX: x, clientY: y }: PointerEvent) {
    if (!isDragging && Math.hypot(x - down.clientX, y - down.clientY) < SLACK) return;
    pointer.set({ x, y });
    if (isDragging) return;
    isDragging = true;
    pickUp(item);
    eachFrame();
  }
  function letGo({ type }: PointerEvent) {
    listening.abort();
    if (!isDragging) return;
    look();
    pointer.set(undefined);
    swallowClick();
    if (type === 'pointerup' && aim.get()) void drop();
    else putBack();
  }
  addEventListener('pointermove', follow, listening);
  addEventListener('pointerup', letGo, listening);
  addEventListener('pointercancel', letGo, listening);
  // A browser would drag a link as a link.
  addEventListener('dragstart', (event) => event.preventDefault(), listening);
}

/** A drag that ends where it began is followed by a click, which would open the card. */
function swallowClick(): void {
  const swallow = (event: Event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener('click', swallow, { capture: true });
  setTimeout(() => removeEventListener('click', swallow, { capture: true }));
}
