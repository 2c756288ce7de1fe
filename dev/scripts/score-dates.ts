import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { DAY } from '../../src/domain/time.ts';
import { decodeHtml } from '../../src/sources/decode-html.ts';
import { pageDate } from '../../src/sources/page-date/page-date.ts';

const Label = z.object({ file: z.string(), url: z.string(), date: z.iso.date() });

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: 'boolean' } },
});
const [folder] = positionals;
if (!folder) {
  console.error('Usage: node dev/scripts/score-dates.ts FOLDER [--misses]');
  console.error('FOLDER holds saved pages, and labels.jsonl with a {"file", "url", "date"} line for each.');
  process.exit(2);
}

const results = readFileSync(join(folder, 'labels.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => {
    const label = Label.parse(JSON.parse(line));
    const saved = readFileSync(join(folder, label.file));
    const bytes = label.file.endsWith('.gz') ? gunzipSync(saved) : saved;
    const started = performance.now();
    const found = pageDate(decodeHtml(bytes), label.url, Date.now());
    return { label, found, ms: performance.now() - started };
  });

type Result = (typeof results)[number];
const isExact = ({ label, found }: Result) => found.date === label.date;
const isTooNew = ({ label, found }: Result) => Date.parse(found.date ?? '') - Date.parse(label.date) > DAY;

function share(among: Result[], test: (result: Result) => boolean): string {
  const count = among.filter(test).length;
  return `${((100 * count) / (among.length || 1)).toFixed(1)}% (${count} of ${among.length})`;
}

if (values.misses) {
  for (const { label, found } of results.filter((result) => !isExact(result))) {
    console.log(`${label.file} is labelled ${label.date}. ${found.reason}`);
  }
}

const credible = results.filter(({ found }) => found.credible);
const times = results.map(({ ms }) => ms).sort((a, b) => a - b);
console.log(`Exact day                 ${share(results, isExact)}
More than a day too new   ${share(results, isTooNew)}
No date                   ${share(results, ({ found }) => found.date === null)}
Credible                  ${share(results, ({ found }) => found.credible)}
  exact day               ${share(credible, isExact)}
  more than a day too new ${share(credible, isTooNew)}
Median time a page        ${times[times.length >> 1]?.toFixed(1)} ms, decoding included`);
