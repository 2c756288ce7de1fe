import pMap from 'p-map';
import * as z from 'zod';
import type { Problem } from '../../domain/errors.ts';
import type { Dating, Source } from '../../domain/items/source.ts';
import { HOUR, type Instant, rfc3339, span } from '../../domain/time.ts';
import { sourceSchema } from '../../intake/content.ts';
import { postId } from '../../sources/fxtwitter.ts';
import { groupStories } from '../../sources/group-stories.ts';
import { addressOf, discussionUrl, recentStories, type Story } from '../../sources/hacker-news.ts';
import { type Reach, verifySource } from '../../sources/verify.ts';
import { defineOperation } from '../operation.ts';
import { channelFilter, channelsIn } from '../scope.ts';
import { maybeTime, problemsSchema, time } from '../views.ts';
import { type Coverage, coverageOf } from './coverage.ts';

const MAX_PULLED = 10_000;
const PAGES_AT_ONCE = 8;

const coverSchema = z.object({ itemId: z.string(), state: z.string() }).nullable();

const storySchema = z.object({
  title: z.string(),
  points: z.number(),
  discussion: z.string(),
  submittedAt: time,
  source: sourceSchema,
  also: z
    .array(z.object({ title: z.string(), url: z.string(), points: z.number(), discussion: z.string() }))
    .describe('Its other submissions, at the same address or under much the same title.'),
  status: z.enum(['fresh', 'old', 'unverified']),
  fresh: z.boolean(),
  freshUntil: maybeTime,
  why: z.string(),
  covered: z.boolean(),
  coveredBy: coverSchema,
  resembles: coverSchema.describe(
    'An item that is much like the story, though no gate would refuse it for that.',
  ),
});

type DatedStory = Story & { source: Source; freshness: ReturnType<typeof freshnessOf> };
type DatedGroup = [DatedStory, ...DatedStory[]];

/** Each story is dated as intake will date it. */
export const news = defineOperation(
  {
    name: 'news',
    summary: "List recent Hacker News stories, most points first, each with its article's own date.",
    details:
      'Use one that is "fresh" and not "covered": copy its "source" into a row unchanged, put source.url in the text, and have it go out before "freshUntil".',
    scope: 'read',
    input: {
      query: z.string().trim().max(200).default('AI').describe('Words that a story must have.'),
      hours: z
        .number()
        .positive()
        .max(876_000)
        .optional()
        .describe("How far back. By default, the channel's freshness."),
      minPoints: z.int().min(0).default(0).describe('Only stories with this many points.'),
      limit: z.int().min(1).max(MAX_PULLED).default(50).describe('How many stories to date and list.'),
      channel: channelFilter.describe('Judge freshness and coverage for this channel only.'),
    },
    output: {
      query: z.string(),
      since: time,
      pulled: z.number(),
      matching: z.number(),
      distinct: z.number().describe('How many stories the matching submissions make.'),
      count: z.number(),
      stories: z.array(storySchema),
      warnings: problemsSchema,
    },
  },
  async (runtime, { query, hours, minPoints, limit, channel }) => {
    const { settings } = runtime;
    const now = runtime.clock.now();
    // With several channels, "fresh" means fresh for each.
    const channels = (await channelsIn(runtime, channel)).filter(({ removed }) => channel || !removed);
    const freshness = Math.min(...channels.map((one) => one.freshness));
    const maxAge = Math.min(...channels.map((one) => one.freshness - one.freshnessMargin));
    const since = now - (hours === undefined ? freshness : Math.round(hours * HOUR));

    const pulled = await recentStories(settings.services.hnAlgolia, query, since, MAX_PULLED);
    // Algolia has been known to refuse a filter on points.
    const matching = pulled.filter(({ points }) => points >= minPoints).sort((a, b) => b.points - a.points);
    const coverOf = await coverageOf(runtime, channel);

    const groups = groupStories(matching);
    const dated = async (story: Story): Promise<DatedStory> => {
      const { source, dating } = await sourceOf(story, settings, now, now - maxAge);
      return { ...story, source, freshness: freshnessOf(dating, now, maxAge) };
    };
    const listed = await pMap(groups.slice(0, limit), (group) => pMap(group, dated, { concurrency: 1 }), {
      concurrency: PAGES_AT_ONCE,
    });
    const stories = listed
      .flatMap(byStatus)
      .slice(0, limit)
      .map((group) => storyView(group, coverOf));

    const warnings: Problem[] = [];
    if (pulled.length === MAX_PULLED) {
      warnings.push({
        code: 'cut_short',
        message: 'Only the newest 10,000 stories were pulled. Narrow the query or the hours.',
      });
    }
    const counts = {
      pulled: pulled.length,
      matching: matching.length,
      distinct: groups.length,
      count: stories.length,
    };
    return { query, since: rfc3339(since), ...counts, stories, warnings };
  },
);

/** A page from years ago, or one that could not be dated, must not hide today's story that has a like title. */
function byStatus(group: DatedStory[]): DatedGroup[] {
  const parts = new Map<string, DatedGroup>();
  for (const story of group) {
    const part = parts.get(story.freshness.status);
    if (part) part.push(story);
    else parts.set(story.freshness.status, [story]);
  }
  return [...parts.values()];
}

function storyView(group: DatedGroup, coverOf: Coverage): z.output<typeof storySchema> {
  const [{ title, points, id, submittedAt, source, freshness }, ...others] = group;
  const cover = coverOf({
    title,
    addresses: group.flatMap((each) => [addressOf(each), discussionUrl(each.id)]),
  });
  return {
    title,
    points,
    discussion: discussionUrl(id),
    submittedAt: rfc3339(submittedAt),
    source,
    also: others.map((other) => ({
      title: other.title,
      url: addressOf(other),
      points: other.points,
      discussion: discussionUrl(other.id),
    })),
    ...freshness,
    covered: cover.coveredBy !== null,
    ...cover,
  };
}

/** An unverified story's source is `manual` with no date or note, so intake refuses it until someone fills them in. */
async function sourceOf(
  story: Story,
  reach: Reach,
  now: Instant,
  staleBefore: Instant,
): Promise<{ source: Source; dating: Dating }> {
  const url = addressOf(story);
  const verify = (evidence: Source['evidence']) =>
    verifySource({ url, evidence, publishedAt: rfc3339(story.submittedAt) }, reach, now, staleBefore);

  let evidence: Source['evidence'] = postId(url) ? 'fxtwitter' : 'hn-algolia';
  let dating = await verify(evidence);
  // A search by words can miss a URL, and intake's would miss it too.
  if (dating.kind === 'unverified' && dating.unsubmitted) {
    evidence = 'page-meta';
    dating = await verify(evidence);
  }
  if (dating.kind === 'unverified') return { source: { url, evidence: 'manual' }, dating };
  const publishedAt = rfc3339(dating.at).slice(0, dating.dayOnly ? 10 : undefined);
  return { source: { url, publishedAt, evidence }, dating };
}

function freshnessOf(dating: Dating, now: Instant, maxAge: number) {
  if (dating.kind === 'unverified') {
    return { status: 'unverified' as const, fresh: false, freshUntil: null, why: dating.cause };
  }
  const age = Math.max(0, now - dating.at);
  const fresh = age <= maxAge;
  return {
    status: fresh ? ('fresh' as const) : ('old' as const),
    fresh,
    freshUntil: rfc3339(dating.at + maxAge),
    why: fresh ? dating.how : `${dating.how} That is ${span(age)} ago, and the limit is ${span(maxAge)}.`,
  };
}
