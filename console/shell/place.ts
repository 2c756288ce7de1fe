// The console keeps the reader's place itself. A page is drawn before its data comes, which is too soon for the
// browser to scroll it back.

const scrolls = new Map<string, number>();
let waiting: ResizeObserver | undefined;

export function rememberPlace(address: string): void {
  scrolls.set(address, scrollY);
}

/** Scrolls to where the reader left this address, as soon as the page is long enough, or else to its top. */
export function restorePlace(address: string): void {
  const top = scrolls.get(address) ?? 0;
  waiting?.disconnect();
  waiting = new ResizeObserver(() => {
    scrollTo(0, top);
    if (scrollY >= top - 1) waiting?.disconnect();
  });
  waiting.observe(document.body);
}

export function keepPlaces(): void {
  history.scrollRestoration = 'manual';
  for (const type of ['wheel', 'pointerdown', 'keydown'])
    addEventListener(type, () => waiting?.disconnect(), { passive: true });
}
