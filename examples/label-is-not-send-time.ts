import { stage } from './stage.ts';

const { say, write, slotline } = stage(
  `channels:
  posts:
    timezone: Asia/Tokyo
    slots: ["12:00"]
    destination: { type: folder, path: out }`,
  '2026-09-05T06:00:00+09:00',
);

say('On 5 September four posts in this queue have missed their labels.');
write(
  'stock.jsonl',
  [1, 2, 3, 4, 5].map((day) => ({
    id: `sep-${day}`,
    text: `Tip ${day}`,
    plannedFor: `2026-09-0${day} 12:00`,
  })),
);
await slotline('import stock.jsonl');

const url = 'https://example.com/launch';
const source = {
  url,
  publishedAt: '2026-09-04T03:00:00Z',
  evidence: 'manual',
  evidenceNote: 'under the headline',
};

say(
  "Yesterday's news is fresh at yesterday's label. But that row missed its slot, and waits for a free one.",
);
write('news.jsonl', [
  { id: 'launch', text: `It has launched ${url}`, plannedFor: '2026-09-04 12:00', source },
]);
await slotline('swap news.jsonl');

say(
  'The row that is labelled for today keeps its slot, however many are overdue. In its place, the news passes.',
);
write('news.jsonl', [
  { id: 'launch', text: `It has launched ${url}`, plannedFor: '2026-09-05 12:00', source },
]);
await slotline('swap news.jsonl');
