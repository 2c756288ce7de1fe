import * as z from 'zod';
import { totalOf } from '../../domain/engagement/counts.ts';
import { figuresOf } from '../../domain/engagement/figures.ts';
import { headlineOf, shortened } from '../../domain/items/headline.ts';
import { categoryKey } from '../../domain/schedule/categories.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import { readingAt } from '../../domain/schedule/local-time.ts';
import { type Instant, rfc3339 } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { listWithEngagement, readCounting } from '../../store/rows/engagement.ts';
import { maybeText, time } from '../views.ts';
import { countsSchema, countsView } from './views.ts';

const DAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;

const sumSchema = z.object({ posts: z.int(), total: z.int().nullable() });

const figuresSchema = z.object({
  channel: z.string(),
  posts: z.int().describe('Those whose counts are known, which are all that the figures rest on.'),
  unknown: z.int().describe('The other posts that went out.'),
  mean: z.number().nullable().describe("Of a post's likes, reposts, replies and quotes together."),
  median: z.number().nullable(),
  likes: sumSchema,
  reposts: sumSchema,
  replies: sumSchema,
  quotes: sumSchema,
});

export const engagementSchema = z.object({
  channels: z.array(
    figuresSchema.extend({ timezone: z.string(), trouble: maybeText.describe('Why its last read failed.') }),
  ),
  items: z
    .array(
      z.object({
        id: z.string(),
        channel: z.string(),
        text: z.string(),
        category: maybeText,
        publishedAt: time,
        uri: maybeText,
        ...countsSchema.shape,
      }),
    )
    .describe("Each channel's best posts, from the best down."),
  categories: z.array(figuresSchema.extend({ category: maybeText })).describe('From the best down.'),
  hours: z
    .array(figuresSchema.extend({ day: z.enum(DAYS), hour: z.int() }))
    .describe("The hours of the week in which a post went out, on the channel's clock."),
});

export type EngagementReport = z.output<typeof engagementSchema>;

interface Period {
  channel: Channel;
  since?: Instant;
  until?: Instant;
}

/** Channels are never added together, since a like on one network says little of a like on another. */
export async function reportEngagement(runtime: Runtime, periods: Period[], best: number) {
  const parts: EngagementReport[] = [];
  for (const period of periods) {
    const { removed, destination } = period.channel;
    if (!removed && runtime.destination(destination).engagement)
      parts.push(await ofChannel(runtime, period, best));
  }
  return {
    channels: parts.flatMap(({ channels }) => channels),
    items: parts.flatMap(({ items }) => items),
    categories: parts.flatMap(({ categories }) => categories),
    hours: parts.flatMap(({ hours }) => hours),
  };
}

async function ofChannel({ store }: Runtime, period: Period, best: number): Promise<EngagementReport> {
  const { name: channel, timezone } = period.channel;
  const tx = new Transaction(store, { readOnly: true });
  const [{ trouble = null }, listed] = await Promise.all([
    readCounting(tx, channel),
    listWithEngagement(tx, channel, period),
  ]);
  // A repost's likes are its author's.
  const own = listed.filter(({ item }) => !item.content.repost);
  const posts = own.map(({ item, engagement }) => ({
    item,
    known: engagement?.known,
    category: item.content.category ? categoryKey(item.content.category) : null,
    clock: new Date(readingAt(item.publishedAt, timezone)),
  }));
  type Post = (typeof posts)[number];
  const figures = (group: Post[]) => ({ channel, ...figuresOf(group.map(({ known }) => known?.counts)) });
  function groupedBy<Key>(keyOf: (post: Post) => Key): [Key, Post[]][] {
    const groups = new Map(posts.map((post) => [keyOf(post), [] as Post[]]));
    for (const post of posts) groups.get(keyOf(post))?.push(post);
    return [...groups];
  }

  return {
    channels: [{ ...figures(posts), timezone, trouble }],
    items: posts
      .flatMap(({ known, ...post }) => (known ? { ...post, known } : []))
      .sort((a, b) => totalOf(b.known.counts) - totalOf(a.known.counts))
      .slice(0, best)
      .map(({ item, category, known }) => ({
        id: item.id,
        channel,
        text: shortened(headlineOf(item.content)),
        category,
        publishedAt: rfc3339(item.publishedAt),
        uri: item.uri ?? null,
        ...countsView(known),
      })),
    categories: groupedBy(({ category }) => category)
      .map(([category, group]) => ({ category, ...figures(group) }))
      .sort(bestFirst),
    hours: groupedBy(({ clock }) => ((clock.getUTCDay() + 6) % 7) * 24 + clock.getUTCHours())
      .sort(([a], [b]) => a - b)
      .map(([hour, group]) => ({
        day: DAYS[Math.floor(hour / 24)] ?? 'mon',
        hour: hour % 24,
        ...figures(group),
      })),
  };
}

type Figures = z.output<typeof figuresSchema>;

/** By the median, which one post that went far cannot sway. */
const bestFirst = (a: Figures, b: Figures): number =>
  (b.median ?? -1) - (a.median ?? -1) || b.posts - a.posts;

/** For a face that has no room for the whole week. */
export const bestHours = ({ hours }: EngagementReport, channel: string, count: number) =>
  hours
    .filter((hour) => hour.channel === channel && hour.posts > 0)
    .sort(bestFirst)
    .slice(0, count);
