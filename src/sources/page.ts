import type { Instant } from '../domain/time.ts';
import type { Fetch, FetchResult } from '../net/guarded-fetch.ts';

export const MAX_PAGE_BYTES = 5_000_000;
export const ACCEPT_PAGE = 'text/html,application/xhtml+xml,*/*;q=0.1';

export interface Page {
  url: string;
  bytes: Uint8Array;
  contentType?: string;
}

/** Fetches an HTML page. One that names no type is given the benefit of the doubt. */
export async function fetchPage(
  url: string,
  allowHosts: readonly string[],
  fetch?: Fetch,
): Promise<FetchResult> {
  // Node's HTTP modules are slow to load, and most commands fetch nothing.
  const fetchUrl = fetch ?? (await import('../net/guarded-fetch.ts')).fetchUrl;
  const page = await fetchUrl(url, { allowHosts, maxBytes: MAX_PAGE_BYTES, accept: ACCEPT_PAGE });
  if (page.kind === 'failed') return page;
  const [type = ''] = page.contentType.toLowerCase().split(/\s*[;,]/);
  if (['text/html', 'application/xhtml+xml', ''].includes(type)) return page;
  return { kind: 'failed', cause: `it is ${type.slice(0, 80)}, not HTML` };
}

export async function dateOfPage({ url, bytes, contentType }: Page, now: Instant) {
  // Loaded only now, since most commands never read a page.
  const [{ decodeHtml }, { pageDate }] = await Promise.all([
    import('./decode-html.ts'),
    import('./page-date/page-date.ts'),
  ]);
  return pageDate(decodeHtml(bytes, contentType), url, now);
}
