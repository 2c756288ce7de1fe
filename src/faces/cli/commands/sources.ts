import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Failure, messageOf } from '../../../domain/errors.ts';
import { systemClock } from '../../../runtime/clock.ts';
import { asNumber, type Define } from '../define.ts';

const group = 'Sources';

export function sourceCommands(define: Define): void {
  define('news [query...]', {
    group,
    summary: 'List recent Hacker News stories (by default on "AI"), each with its article\'s own date',
    options: {
      '--hours <n>': ["how far back (default: the channel's freshness)", asNumber],
      '--min-points <n>': ['only stories with this many points', asNumber],
      '--limit <n>': ['how many to date and list, most points first (default 50)', asNumber],
      '-c, --channel <name>': 'judge freshness and coverage for this channel only',
    },
    examples: ['news "step functions"', 'news llm --hours 24 --min-points 50 --json'],
    async run({ operations, runtime, terminal }, options, ...words) {
      const json = await operations.news(runtime, { ...options, query: words.join(' ') || undefined });
      const { newsText, pullText } = await import('../render/sources.ts');
      terminal.stderr.write(`${pullText(json)}\n`);
      return { json, text: () => newsText(terminal.stdout, json) };
    },
  }).alias('find-ai-news');

  define<{ file?: string }>('date <url>', {
    group,
    standalone: true,
    summary: "Read an article's own date, and show the reasoning",
    options: { '--file <page>': 'read this saved copy of the page instead of fetching it' },
    examples: ['date https://example.com/article', 'date https://example.com/article --file saved.html'],
    async run({ dir, terminal }, { file }, url) {
      if (!/^https?:$/.test(URL.parse(url)?.protocol ?? '')) {
        throw new Failure('usage', "Give the page's address, starting with http:// or https://.");
      }
      const { dateFromPage, dateFromWeb } = await import('../../../operations/reports/date.ts');
      const { dateText } = await import('../render/sources.ts');
      const now = (terminal.clock ?? systemClock).now();
      const json = file
        ? await dateFromPage({ url, bytes: readSaved(terminal.cwd, file) }, now)
        : await dateFromWeb(url, await allowedHosts(dir), now);
      if ('cause' in json) throw new Failure('outside', json.reason, { details: json });
      return { json, text: () => dateText(terminal.stdout, json) };
    },
  });
}

/** Read without opening the workspace, which needs settings and would create its data folder. */
async function allowedHosts(dir: string): Promise<string[]> {
  const { readSettings, SETTINGS_FILE } = await import('../../../settings/file.ts');
  return existsSync(join(dir, SETTINGS_FILE)) ? readSettings(dir).settings.network.allowHosts : [];
}

/** As bytes, since a page declares its own encoding. */
function readSaved(cwd: string, file: string): Buffer {
  try {
    return readFileSync(resolve(cwd, file));
  } catch (error) {
    throw new Failure('refused', [{ file, message: `The file cannot be read: ${messageOf(error)}` }]);
  }
}
