import * as z from 'zod';
import { canonicalUrl } from '../domain/text/canonical-url.ts';
import { type Instant, SECOND } from '../domain/time.ts';
import { askService } from './service.ts';

const NAME = 'Hacker News search (Algolia)';
const HITS_PER_PAGE = 200;
const MAX_QUERY_BYTES = 512;
/** A site's front page matches every story from that site, so the search for one URL has to end somewhere. */
const MAX_LOOKALIKES = 2000;

export interface Story {
  id: string;
  title: string;
  /** The outside link. An "Ask HN" has none. */
  url?: string;
  points: number;
  submittedAt: Instant;
}

const itemSchema = z.object({ created_at_i: z.uint32(), url: z.string().nullish() });
const commentSchema = itemSchema.extend({ story_id: z.int().nullish(), parent_id: z.int().nullish() });
const pageSchema = z.object({
  hits: z.array(
    itemSchema.extend({ objectID: z.string(), title: z.string().nullish(), points: z.number().nullish() }),
  ),
  nbHits: z.number().default(0),
  nbPages: z.number().default(1),
});

export const discussionUrl = (id: string): string => `https://news.ycombinator.com/item?id=${id}`;

/** What a story is about: its link, or else its own discussion. */
export const addressOf = ({ url, id }: Story): string => url ?? discussionUrl(id);

export function discussionId(url: string): string | undefined {
  const parsed = URL.parse(url);
  if (parsed?.hostname !== 'news.ycombinator.com' || parsed.pathname !== '/item') return undefined;
  return parsed.searchParams.get('id')?.match(/^\d+$/)?.[0];
}

/** The story that has this id, or under which the comment with this id stands. */
export async function readDiscussion(
  service: string,
  id: string,
): Promise<Pick<Story, 'url' | 'submittedAt'>> {
  const item = await askService(NAME, `${service}/api/v1/items/${id}`, commentSchema);
  // What a comment answers is older, and so has a lower id. A story's `story_id` may be its own.
  const above = item.story_id ?? item.parent_id;
  if (above && above < Number(id)) return readDiscussion(service, String(above));
  return { url: item.url || undefined, submittedAt: item.created_at_i * SECOND };
}

/** The newest `max` stories that match and were submitted after `since`. */
export const recentStories = (
  service: string,
  query: string,
  since: Instant,
  max: number,
): Promise<Story[]> => search(service, { query }, since, max);

/** When a URL was first submitted, with or without tracking parameters. */
export async function firstSubmission(service: string, url: string): Promise<Instant | undefined> {
  const wanted = canonicalUrl(url);
  // The search is by words, so it finds longer URLs too.
  const query = wanted.slice(0, MAX_QUERY_BYTES);
  const found = await search(service, { query, restrictSearchableAttributes: 'url' }, 0, MAX_LOOKALIKES);
  const times = found
    .filter((story) => story.url && canonicalUrl(story.url) === wanted)
    .map((story) => story.submittedAt);
  return times.length > 0 ? Math.min(...times) : undefined;
}

async function search(
  service: string,
  terms: Record<string, string>,
  since: Instant,
  max: number,
): Promise<Story[]> {
  // By id, since a story that arrives between two requests pushes one that we have onto the next page.
  const stories = new Map<string, Story>();
  const after = `created_at_i>${Math.max(0, Math.floor(since / SECOND))}`;
  let numericFilters = after;
  let page = 0;
  while (stories.size < max) {
    const parameters = new URLSearchParams({
      ...terms,
      tags: 'story',
      typoTolerance: 'false',
      numericFilters,
      hitsPerPage: String(HITS_PER_PAGE),
      page: String(page),
    });
    const { hits, nbHits, nbPages } = await askService(
      NAME,
      `${service}/api/v1/search_by_date?${parameters}`,
      pageSchema,
    );
    const known = stories.size;
    for (const { objectID: id, title, url, points, created_at_i } of hits) {
      stories.set(id, {
        id,
        title: title ?? '',
        url: url || undefined,
        points: points ?? 0,
        submittedAt: created_at_i * SECOND,
      });
    }
    if (stories.size === known) break;
    if (++page < nbPages) continue;
    if (nbHits <= page * HITS_PER_PAGE) break;
    // Algolia pages through only 1,000 hits of a query. A new one starts from the last second seen, which others may share.
    numericFilters = `${after},created_at_i<=${hits.at(-1)?.created_at_i}`;
    page = 0;
  }
  return [...stories.values()].slice(0, max);
}
