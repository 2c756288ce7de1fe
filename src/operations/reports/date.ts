import { type Instant, rfc3339 } from '../../domain/time.ts';
import { dateOfPage, fetchPage, type Page } from '../../sources/page.ts';

export type DateReport = Awaited<ReturnType<typeof dateFromPage>> & {
  /** Why the page could not be read. */
  cause?: string;
};

// These two need no runtime, so the command line can use them in a folder that has no settings.

export async function dateFromWeb(url: string, allowHosts: string[], now: Instant): Promise<DateReport> {
  const page = await fetchPage(url, allowHosts);
  if (page.kind === 'fetched') return dateFromPage(page, now);
  const reason = `The page could not be read: ${page.cause}.`;
  return { url, date: null, at: null, credible: false, reason, hints: [], cause: page.cause };
}

export async function dateFromPage(page: Page, now: Instant) {
  const { date, at, credible, reason, hints } = await dateOfPage(page, now);
  return { url: page.url, date, at: at === undefined ? null : rfc3339(at), credible, reason, hints };
}
