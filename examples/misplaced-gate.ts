import { stage } from './stage.ts';

const { say, write, setClock, slotline } = stage(
  `channels:
  articles:
    timezone: Europe/London
    slots: ["09:00"]
    destination: { type: folder, path: out }
topics:
  subjects: { scheduler: [scheduling, cron] }
  platforms: { telegram: [tg], bluesky: [bsky] }`,
  '2027-01-04T08:00:00Z',
);

const article = (id: string, title: string, tags: string[]) => ({
  id,
  title,
  tags,
  text: `All about ${id}.`,
});

say(
  'If only the drafting check knows the citation policy, recovery keeps offering what it is sure to refuse.',
);
write('drafts.jsonl', [
  article('jitter', 'Jitter in cron', ['cron', 'telegram']),
  article('retries', 'Retries for a scheduler', ['scheduler', 'tg']),
  article('backlog', 'Scheduling a backlog', ['scheduling', 'telegram']),
  article('firehose', 'Cron and the firehose', ['cron', 'bluesky']),
]);
await slotline('import drafts.jsonl');

say('It turns out that scheduling on Telegram was covered last month.');
write('archive.jsonl', [
  { ...article('bot', 'A scheduling bot', ['scheduling', 'telegram']), publishedAt: '2026-12-10' },
]);
await slotline('import archive.jsonl');

setClock('2027-01-04T09:00:00Z');
await slotline('run --once');

say('The filter runs the same gates, so one cycle is enough. The same subject on Bluesky is no sibling.');
await slotline('slots --until 2027-01-04');
