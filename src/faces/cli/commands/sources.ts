import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Failure, messageOf } from '../../../domain/errors.ts';
import { dateFromPage, dateFromWeb } from '../../../operations/reports/date.ts';
import { news } from '../../../operations/reports/news.ts';
import { systemClock } from '../../../runtime/clock.ts';
import { commandFor } from '../command-for.ts';
import { defineCommand } from '../define.ts';
import { dateText, newsText, pullText } from '../render/sources.ts';

const group = 'Sources';

export const SOURCES = [
  commandFor(news, {
    group,
    alias: 'find-ai-news',
    args: '[query...]',
    examples: ['news', 'news "step functions"', 'news llm --hours 24 --min-points 50 --json'],
    input: ({ query, ...flags }: { query: string[] }) => ({ ...flags, query: query.join(' ') || undefined }),
    async outcome(json, { terminal }) {
      terminal.stderr.write(`${pullText(json)}\n`);
      return { json, text: () => newsText(terminal.stdout, json) };
    },
  }),
  defineCommand<{ url: string; file?: string }>({
    name: 'date',
    args: '<url>',
    group,
    standalone: true,
    summary: "Read an article's own date, and show the reasoning",
    flags: { '--file <page>': 'read this saved copy of the page instead of fetching it' },
    examples: ['date https://example.com/article', 'date https://example.com/article --file saved.html'],
    async run({ dir, terminal }, { url, file }) {
      if (!/^https?:$/.test(URL.parse(url)?.protocol ?? '')) {
        throw new Failure('usage', "Give the page's address, starting with http:// or https://.");
      }
      const now = (terminal.clock ?? systemClock).now();
      const json = file
        ? await dateFromPage({ url, bytes: readSaved(terminal.cwd, file) }, now)
        : await dateFromWeb(url, await allowedHosts(dir), now);
      return { json, text: () => dateText(terminal.stdout, json) };
    },
  }),
];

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
    throw new Failure('refused', [
      { code: 'unreadable_file', file, message: `The file cannot be read: ${messageOf(error)}` },
    ]);
  }
}
