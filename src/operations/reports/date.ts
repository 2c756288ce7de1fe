import * as z from 'zod';
import { Failure } from '../../domain/errors.ts';
import { isWebUrl } from '../../domain/text/canonical-url.ts';
import { type Instant, rfc3339 } from '../../domain/time.ts';
import { dateOfPage, fetchPage, type Page } from '../../sources/page.ts';
import { defineOperation } from '../operation.ts';
import { maybeText, maybeTime } from '../views.ts';

export type DateReport = Awaited<ReturnType<typeof dateFromPage>>;

export const date = defineOperation(
  {
    name: 'date',
    summary: "Read an article's own date, and show the reasoning.",
    scope: 'read',
    // The command of this name also works where there are no settings, and on a saved page.
    faces: ['http', 'mcp'],
    input: { url: z.string().max(2000).refine(isWebUrl, 'must begin with https:// or http://.') },
    output: {
      url: z.string(),
      date: maybeText,
      at: maybeTime,
      credible: z.boolean(),
      reason: z.string(),
      hints: z.array(z.object({ date: z.string(), weight: z.number(), from: z.string() })),
    },
  },
  ({ settings, clock }, { url }) => dateFromWeb(url, settings.network.allowHosts, clock.now()),
);

// These two need no runtime, so the command line can use them in a folder that has no settings.

export async function dateFromWeb(url: string, allowHosts: string[], now: Instant): Promise<DateReport> {
  const page = await fetchPage(url, allowHosts);
  if (page.kind === 'fetched') return dateFromPage(page, now);
  const reason = `The page could not be read: ${page.cause}.`;
  const details = { url, date: null, at: null, credible: false, reason, hints: [], cause: page.cause };
  throw new Failure('outside', reason, { details });
}

export async function dateFromPage(page: Page, now: Instant) {
  const { date, at, credible, reason, hints } = await dateOfPage(page, now);
  return { url: page.url, date, at: at === undefined ? null : rfc3339(at), credible, reason, hints };
}
