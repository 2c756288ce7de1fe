import { parseSlotId } from '../../src/domain/slot-run/slot.ts';
import { notice } from '../data/act.ts';
import { cell } from '../data/cell.ts';
import { tokenIn, tryToken } from '../data/token.ts';
import { keepPlaces, rememberPlace, restorePlace } from './place.ts';

export type Page =
  'calendar' | 'queue' | 'needs' | 'import' | 'feeds' | 'report' | 'compose' | 'slot' | 'item';

export interface Route {
  page: string;
  params: Partial<Record<string, string>>;
}

export const route = cell<Route>({ page: 'calendar', params: {} });

function addressOf({ page, params }: Route): string {
  const given = Object.entries(params).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, value]],
  );
  return `#/${page}?${new URLSearchParams(given)}`;
}

export const href = (page: Page, params: Route['params'] = {}): string => addressOf({ page, params });

export const itemHref = ({ id, channel }: { id: string; channel: string }) => href('item', { channel, id });

export const slotHref = (id: string) => href('slot', { channel: parseSlotId(id)?.channel ?? '', id });

const lastSeen = new Map<string, Route>();

/** A page as the reader left it, if that was in this channel: its week, its list and how far it was scrolled. */
export function wayBackTo(page: Page, channel: string): string | undefined {
  const last = lastSeen.get(page);
  return last && (last.params.channel ?? channel) === channel ? addressOf(last) : undefined;
}

/** Unlike a link, it leaves the toast up, since it follows the change that the toast tells of. */
export function go(address: string): void {
  history.pushState(null, '', address);
  readAddress();
}

/** Changes some of the page's parameters and keeps the reader's place. It adds no step to the history. */
export function amend(params: Route['params']): void {
  const { page, params: before } = route.get();
  const address = addressOf({ page, params: { ...before, ...params } });
  rememberPlace(address);
  history.replaceState(null, '', address);
  readAddress();
}

function readAddress(): void {
  const token = tokenIn(location.hash);
  if (token) {
    // Replaced, not pushed, so that the token is not left a step back in the history.
    history.replaceState(null, '', location.pathname);
    void tryToken(token);
  }
  const [page, query] = location.hash.replace(/^#\/?/, '').split('?');
  const next = { page: page || 'calendar', params: Object.fromEntries(new URLSearchParams(query)) };
  rememberPlace(addressOf(route.get()));
  lastSeen.set(next.page, next);
  route.set(next);
  restorePlace(addressOf(next));
}

export function followAddress(): void {
  keepPlaces();
  readAddress();
  addEventListener('hashchange', () => {
    notice.set(undefined);
    readAddress();
  });
}
