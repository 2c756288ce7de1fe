import type { DateReport } from '../../../operations/reports/date.ts';
import type { news } from '../../../operations/reports/news.ts';
import { type Output, paint, plain } from '../terminal.ts';
import { counted } from './printer.ts';
import { table } from './table.ts';

type News = Awaited<ReturnType<typeof news>>;

const STATUS_COLOURS = { fresh: 'green', old: 'red', unverified: 'yellow' } as const;

export function pullText({ query, since, pulled, matching, distinct, count }: News): string {
  const steps = [
    `Pulled ${pulled} ${pulled === 1 ? 'story' : 'stories'} for "${plain(query)}" since ${since}.`,
    matching < pulled && `With enough points: ${matching}.`,
    distinct < matching && `Without repeats: ${distinct}.`,
    count < distinct && `Listing the ${count} with most points; --limit lists more.`,
  ];
  return steps.filter(Boolean).join(' ');
}

export function newsText(output: Output, { stories }: News): string {
  if (stories.length === 0) return 'No stories. Try other words, more --hours or fewer --min-points.';
  return stories
    .map(({ title, points, status, why, coveredBy, source, also }) => {
      const details = [
        why,
        ...(coveredBy ? [`Already covered by ${coveredBy.itemId} (${coveredBy.state}).`] : []),
        ...also.map((other) => `Also: ${other.title} (${counted(other.points, 'point')}) ${other.url}`),
        `"source": ${JSON.stringify(source)}`,
      ];
      const marks = `${paint(output, STATUS_COLOURS[status], status)}${coveredBy ? ', covered' : ''}`;
      const heading = `[${marks}] ${paint(output, 'bold', plain(title))} (${counted(points, 'point')})`;
      return [heading, ...details.map(plain)].join('\n  ');
    })
    .join('\n\n');
}

export function dateText(output: Output, { date, at, credible, reason, hints }: DateReport): string {
  const verdict =
    date === null ? 'No date' : `${date}${at ? ` (${at})` : ''}, ${credible ? 'credible' : 'not credible'}`;
  const rows = hints.map(({ date, weight, from }) => ({ DATE: date, WEIGHT: weight, FROM: from }));
  return [`${paint(output, 'bold', verdict)}. ${plain(reason)}`, table(output, rows)]
    .filter(Boolean)
    .join('\n\n');
}
