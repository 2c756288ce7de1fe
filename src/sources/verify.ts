import { messageOf } from '../domain/errors.ts';
import type { Dated, Dating, Source } from '../domain/items/source.ts';
import { field, remedy, say, sayAll, type Words } from '../domain/problems/sentence.ts';
import { type Instant, rfc3339 } from '../domain/time.ts';
import type { Fetch } from '../net/guarded-fetch.ts';
import { datePost } from './fxtwitter.ts';
import { discussionId, firstSubmission, readDiscussion } from './hacker-news.ts';
import { dateOfPage, fetchPage } from './page.ts';

/** Where verification may go. The settings fit. */
export interface Reach {
  network: { allowHosts: readonly string[] };
  services: { hnAlgolia: string; fxtwitter: string };
  /** In place of the guarded fetch, for pages and feeds. */
  fetch?: Fetch;
}

interface Inquiry extends Reach {
  now: Instant;
  staleBefore: Instant;
}

const NO_SUBMISSION = say`Hacker News has no submission of this URL. ${remedy('other_evidence')}`;

/**
 * Checks a source's evidence, and never throws.
 *
 * A weak hint or a submission time can show that a page is old, but not that it is fresh. So on its own it
 * dates a source only if it falls before `staleBefore`, where the caller will refuse the source anyway.
 */
export async function verifySource(
  source: Source,
  { network, services, fetch }: Reach,
  now: Instant,
  staleBefore: Instant = Number.NEGATIVE_INFINITY,
): Promise<Dating> {
  const found = await check(source, { network, services, fetch, now, staleBefore }).catch((error: unknown) =>
    unverified(messageOf(error)),
  );
  // A declared date can only age a source. Even a time on the page's own day is nobody's word but the row's.
  return found.kind === 'dated'
    ? { ...earlier(found, declared(source)), ...(found.article && { article: found.article }) }
    : found;
}

async function check(source: Source, inquiry: Inquiry): Promise<Dating> {
  switch (source.evidence) {
    case 'manual':
      return declared(source) ?? unverified(say`A date given by hand needs ${field('publishedAt')}.`);
    case 'page-meta':
      return datePage(source.url, inquiry);
    case 'fxtwitter':
      return datePost(inquiry.services.fxtwitter, source.url);
    case 'hn-algolia':
      return dateStory(source.url, inquiry);
    default:
      return unverified('The source does not say what its evidence is.');
  }
}

function declared({ publishedAt = '' }: Source): Dated | undefined {
  const at = Date.parse(publishedAt);
  if (Number.isNaN(at)) return undefined;
  return { kind: 'dated', at, dayOnly: !publishedAt.includes('T'), how: 'The date that the row declares.' };
}

async function dateStory(url: string, inquiry: Inquiry): Promise<Dating> {
  const { hnAlgolia } = inquiry.services;
  const id = discussionId(url);
  const discussion = id ? await readDiscussion(hnAlgolia, id) : undefined;
  if (discussion && !discussion.url) {
    const how = 'A discussion with no outside link is dated by its own submission.';
    return { kind: 'dated', at: discussion.submittedAt, dayOnly: false, how };
  }
  // Today's discussion of an old article is as old as the article.
  const link = discussion?.url ?? url;
  const at = (await firstSubmission(hnAlgolia, link)) ?? discussion?.submittedAt;
  if (at === undefined) return { ...unverified(NO_SUBMISSION), unsubmitted: true };
  const how = `It was first submitted to Hacker News at ${rfc3339(at)}.`;
  const dating = await datePage(link, inquiry, { kind: 'dated', at, dayOnly: false, how });
  return discussion && dating.kind === 'dated' ? { ...dating, article: link } : dating;
}

/** `bound` is a time at which the page is known to have existed. */
async function datePage(
  url: string,
  { network, fetch, now, staleBefore }: Inquiry,
  bound?: Dated,
): Promise<Dating> {
  const unproven = (cause: string, hint?: Dated): Dating => {
    const oldest = hint ? earlier(hint, bound) : bound;
    if (oldest && oldest.at < staleBefore) return { ...oldest, atLeast: true };
    return unverified(sayAll([cause, ...(oldest ? [oldest.how] : []), remedy('date_by_hand')]));
  };
  const page = await fetchPage(url, network.allowHosts, fetch);
  if (page.kind === 'failed') return unproven(`The page could not be read: ${page.cause}.`);
  if (isFrontPage(page.url) && !isFrontPage(url))
    return unproven("The address now leads to the site's front page.");

  const { date, at, credible } = await dateOfPage(page, now);
  if (date === null) return unproven('The page has no credible date.');
  const how = credible ? `The page itself is dated ${date}.` : `A weak hint dates it ${date}.`;
  const stated: Dated = { kind: 'dated', at: at ?? Date.parse(date), dayOnly: at === undefined, how };
  return credible ? earlier(stated, bound) : unproven('The page has no credible date.', stated);
}

const earlier = (one: Dated, other?: Dated): Dated => (other && other.at < one.at ? other : one);

function unverified(words: Words): Exclude<Dating, Dated> {
  const { message: cause, parts } = say`${words}`;
  return { kind: 'unverified', cause, parts };
}

const isFrontPage = (url: string): boolean => /^\/?$/.test(new URL(url).pathname + new URL(url).search);
