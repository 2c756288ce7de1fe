import { bestHours, type EngagementReport } from '../../../operations/engagement/report.ts';
import { counted, type Printer } from './printer.ts';
import { excerpt } from './table.ts';

const HOURS_SHOWN = 10;

const shown = (count: number | null): string => count?.toLocaleString('en') ?? '-';

const cellsOf = ({ posts, unknown, median, mean }: EngagementReport['categories' | 'hours'][number]) => ({
  POSTS: shown(posts),
  MEDIAN: shown(median),
  MEAN: shown(mean),
  UNKNOWN: unknown || '',
});

/** The paragraphs of a report on how each channel's posts have fared. */
export const engagementText = (print: Printer, report: EngagementReport): string[] =>
  report.channels.flatMap(({ channel, posts, unknown, median, trouble }) => {
    if (posts + unknown === 0) return [];
    const own = <T extends { channel: string }>(rows: T[]) => rows.filter((row) => row.channel === channel);
    const facts = [
      `The counts of ${posts.toLocaleString('en')} of ${counted(posts + unknown, 'post')} are known.`,
      median !== null && `The median post has ${shown(median)} likes, reposts, replies and quotes in all.`,
      trouble && `The last read failed. ${trouble}`,
    ];
    const items = own(report.items).map((item) => ({
      'BEST POSTS': item.id,
      'WENT OUT': print.time(item.publishedAt, channel),
      LIKES: shown(item.likes),
      REPOSTS: shown(item.reposts),
      REPLIES: shown(item.replies),
      QUOTES: shown(item.quotes),
      TEXT: excerpt(item.text, 40),
    }));
    const categories = own(report.categories).map((each) => ({
      CATEGORY: each.category ?? '(none)',
      ...cellsOf(each),
    }));
    const hours = bestHours(report, channel, HOURS_SHOWN).map((each) => ({
      'BEST HOURS': `${each.day} ${String(each.hour).padStart(2, '0')}:00`,
      ...cellsOf(each),
    }));
    const hasCategories = posts > 0 && own(report.categories).some(({ category }) => category);
    return [
      `${print.heading(channel)}\n${facts.filter(Boolean).join(' ')}`,
      ...[items, hasCategories ? categories : [], hours].flatMap((rows) =>
        rows.length > 0 ? print.table(rows) : [],
      ),
    ];
  });
