import { parseSlotId } from '../../src/domain/slot-run/slot.ts';
import { cell } from '../data/cell.ts';
import { signIn, tokenIn } from '../data/token.ts';

export type Page = 'calendar' | 'queue' | 'report' | 'compose' | 'slot' | 'item';

export interface Route {
  page: string;
  params: Partial<Record<string, string>>;
}

export const route = cell<Route>({ page: 'calendar', params: {} });

export const href = (page: Page, params: Record<string, string> = {}): string =>
  `#/${page}?${new URLSearchParams(params)}`;

export const itemHref = ({ id, channel }: { id: string; channel: string }) => href('item', { channel, id });

export const slotHref = (id: string) => href('slot', { channel: parseSlotId(id)?.channel ?? '', id });

export function go(address: string): void {
  location.hash = address;
}

function readAddress(): void {
  const token = tokenIn(location.hash);
  if (token) {
    // Replaced, not pushed, so that the token is not left a step back in the history.
    history.replaceState(null, '', location.pathname);
    signIn(token);
  }
  const [page, query] = location.hash.replace(/^#\/?/, '').split('?');
  route.set({ page: page || 'calendar', params: Object.fromEntries(new URLSearchParams(query)) });
}

export function followAddress(): void {
  readAddress();
  addEventListener('hashchange', readAddress);
}
