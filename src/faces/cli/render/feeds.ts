import type { feeds } from '../../../operations/feeds/feeds.ts';
import type { ResultOf } from '../../../operations/operation.ts';
import { plain } from '../terminal.ts';
import type { Printer } from './printer.ts';

type FeedView = ResultOf<typeof feeds>['feeds'][number];

export const feedsText = (print: Printer, feeds: FeedView[]): string =>
  feeds.map((feed) => feedText(print, feed)).join('\n\n') ||
  'There are no feeds. Add one to slotline.yaml, as in: feeds: [{ url: https://example.com/feed.xml }]';

function feedText(print: Printer, feed: FeedView): string {
  const { url, channels, lastReadAt, nextReadAt, error, failingSince, lastNews: news } = feed;
  const when = (time: string | null) => print.time(time, channels[0] ?? '');
  const unlisted = news ? news.leftCount - news.left.length : 0;
  const lines = [
    `${lastReadAt ? `Last read ${when(lastReadAt)}` : 'Not read yet'}. Next read ${when(nextReadAt)}.`,
    error && `Failing since ${when(failingSince)}. ${error}`,
    news && `Last new entries ${when(news.at)}: ${news.added} added, ${news.leftCount} left out.`,
    lastReadAt && !news && 'Nothing new since its first read, which queues nothing.',
    ...(news?.left ?? []).map(
      ({ title, channel, message }) => `  "${title}"${channel ? ` in ${channel}` : ''}: ${message}`,
    ),
    unlisted > 0 && `  And ${unlisted} more.`,
  ];
  return [
    `${plain(url)} to ${channels.join(', ')}`,
    ...lines.flatMap((line) => (line ? `  ${plain(line)}` : [])),
  ].join('\n');
}
