import { january, type Stage } from './stage.ts';
import { ARTICLES, ENTRIES, NOTES, REHASHES, STORIES, THREAD, TIPS } from './stock.ts';

const notes = (from: number, to: number, fields = {}) =>
  NOTES.slice(from, to).map((text) => ({ text, ...fields }));

const story = (id: keyof typeof STORIES, published: string) => {
  const url = `https://example.com/${id}`;
  const source = {
    url,
    publishedAt: january(published),
    evidence: 'manual',
    evidenceNote: 'under the headline',
  };
  return { id, text: `${STORIES[id]} ${url}`, source };
};

/** Three weeks for the report, and then one in which a little of everything happens. It ends on Thursday. */
export async function playMonth({ stock, runUntil, sleepUntil, proxy, sites }: Stage): Promise<void> {
  const tips = (from: number, to: number, fields = {}) =>
    Array.from({ length: to - from }, (_, n) => ({
      id: `tip-${from + n}`,
      text: TIPS[(from + n) % TIPS.length],
      allowRepeat: 'A tip bears repeating',
      ...fields,
    }));
  await stock([...ARTICLES, { title: 'On naming', text: 'Say what it does.' }], { channel: 'articles' });
  await stock([{ title: 'A year of small fixes', text: 'They add up.' }], { channel: 'articles' });
  await stock(tips(0, 66));
  await runUntil('09 11:00');
  proxy.answer('*', { status: 503 }, { times: Number.POSITIVE_INFINITY });
  await runUntil('09 14:00');
  proxy.clear();
  await runUntil('16 08:00');
  sleepUntil('16 14:00');
  await runUntil('24 08:00');
  await stock(tips(66, 69, { reserve: true }));
  await runUntil('24 20:00');

  const [first, second] = REHASHES.map((text) => ({ text }));
  await stock([...notes(0, 4), { ...first }, ...notes(4, 6), { ...second, plannedFor: january('27 18:00') }]);
  await runUntil('26 19:00');
  // The pins push both stories past their freshness, and Wednesday evening is left with nothing.
  await stock([story('disk-outage', '24 10:00'), story('dns-ttl', '24 14:00')]);
  await stock([...notes(6, 7, { at: january('27 09:00') }), ...notes(7, 8, { at: january('27 12:30') })]);
  await runUntil('27 20:00');

  await stock([
    ...notes(8, 11, { plannedFor: january('28 09:00') }),
    THREAD,
    story('leap-smear', '26 15:00'),
  ]);
  await stock([...notes(11, 13), ...notes(13, 14, { at: january('29 12:30') }), ...notes(14, 16)]);
  await stock(notes(17, 18, { reserve: true }));
  await stock(notes(18, 20), { approved: false });
  for (const { published, ...entry } of ENTRIES)
    sites.blog.publish({ ...entry, at: Date.parse(january(published)) });
  sites.status.instead = { status: 503 };
  await runUntil('28 11:48');
}
