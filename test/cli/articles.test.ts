import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openCli, TOKYO } from '../support/cli.ts';

const SETTINGS = `${TOKYO}topics:\n  subjects: { scheduler: [cron] }\n  platforms: { bluesky: }\n`;
const open = (files) => openCli({ 'slotline.yaml': SETTINGS, ...files });

describe('articles', () => {
  test('a folder of them is published with front matter and body intact', async () => {
    const files = {
      'drafts/10-late.mdx':
        "---\ntitle: Charts\ncover: /a.png # the site's own\n---\nimport Chart from './c'\n\n<Chart />",
      'drafts/2-cron.md':
        '---\r\ntitle:  "Cron, again"\r\nslug: cron\r\ntags: Bluesky, notes\r\n---\r\n\r\nBody\r\n\r\n---\r\n',
      'drafts/hugo/index.md':
        '+++\ntitle = "Bundles"\ndate = 2027-01-04T10:00:00+09:00\n+++\nBody of bundles\n',
      'drafts/plain.md': '# No front matter\n\nJust text\n',
    };
    const { json, clock, cwd } = open({
      ...files,
      'drafts/_index.md': 'A section page',
      'drafts/notes.txt': 'No',
      'drafts/c.jsx': 'export default () => null',
    });
    const { items, warnings } = await json('import', 'drafts');

    expect(warnings).toEqual([]);
    expect(items.map(({ id, title, topicKey }) => [id, title, topicKey])).toEqual([
      ['cron', 'Cron, again', 'bluesky+scheduler'],
      ['10-late', 'Charts', null],
      ['hugo', 'Bundles', null],
      ['plain', 'No front matter', null],
    ]);
    for (const predictedAt of items.map((item) => item.predictedAt).sort()) {
      clock.set(predictedAt);
      await json('run', '--once');
    }
    expect(readdirSync(join(cwd, 'out')).sort()).toEqual([
      '10-late.mdx',
      '2-cron.md',
      'c.jsx',
      'hugo',
      'plain.md',
    ]);
    const published = Object.keys(files).map((name) => name.replace('drafts/', ''));
    expect(published.map((name) => readFileSync(join(cwd, 'out', name), 'utf8'))).toEqual(
      Object.values(files),
    );
  });

  test('one with a past date needs to be called history or new, once', async () => {
    const { json, slotline, write } = open({
      'old.md': '---\ntitle: Cron\ntags: cron\ndate: 2026-12-01\n---\nOld\n',
    });
    expect(await slotline('import', 'old.md')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('--as-history'),
    });
    expect((await json('import', 'old.md', '--as-new', '--dry-run')).items).toMatchObject([
      { state: 'queued' },
    ]);
    expect((await json('import', 'old.md', '--as-history')).items).toMatchObject([
      { state: 'published', publishedAt: '2026-11-30T15:00:00Z' },
    ]);

    write('old.md', '---\r\ntitle: Cron\r\ntags: cron\r\ndate: 2026-12-01\r\n---\r\nOld\r\n');
    expect(await json('import', 'old.md')).toMatchObject({ skipped: 1 });
    write('new.md', '---\ntitle: Cron once more\ntags: cron\n---\nNew\n');
    expect((await json('import', 'new.md')).problems).toMatchObject([{ file: 'new.md', check: 'citation' }]);
  });

  test('a draft is held, and joins the queue when it is finished', async () => {
    const { json, write } = open({ 'a.md': '---\ntitle: A\ndraft: true\ndate: 2020-01-01\n---\nSoon\n' });
    expect((await json('import', 'a.md')).items).toMatchObject([{ state: 'held' }]);
    write('a.md', '---\ntitle: A\nplanned_for: 2027-01-05\n---\nDone\n');
    expect((await json('import', 'a.md', '--update')).items).toMatchObject([
      { state: 'queued', predictedAt: '2027-01-05T00:00:00Z' },
    ]);
  });

  test('a draft is never swapped in, and no edit of its file revives a cancelled article', async () => {
    const { json, write } = open({ 'a.md': 'First', 'b.md': '---\ndraft: true\nreplaces: a\n---\nSecond' });
    await json('import', 'a.md');
    expect(await json('swap', 'b.md')).toMatchObject({ ok: false });

    await json('cancel', 'a');
    for (const draft of [true, false]) {
      write('a.md', `---\ndraft: ${draft}\n---\nFirst`);
      expect((await json('import', 'a.md', '--update')).items).toMatchObject([{ state: 'cancelled' }]);
    }
  });

  test.each([
    ['_posts/2019-03-01-x.md', 'title: X', '2019-02-28T15:00:00Z'],
    ['blog/2019-03-01-x/index.md', 'title: X', '2019-02-28T15:00:00Z'],
    ['blog/2019/03/01/x.md', 'published: true', '2019-02-28T15:00:00Z'],
    ['2019-03-01-x.md', 'published: 2020-05-06', '2020-05-05T15:00:00Z'],
    ['x.md', "pubDate: 'Jul 08 2022'", '2022-07-07T15:00:00Z'],
    ['x.md', 'date: 2019-03-01 10:00:00 +0000 UTC', '2019-03-01T10:00:00Z'],
    ['x.md', 'date: 2019-03-01 9:05 PM', '2019-03-01T12:05:00Z'],
  ])('%s with %s is an archive of %s', async (name, line, publishedAt) => {
    const { json } = open({ [name]: `---\n${line}\n---\nBody` });
    expect((await json('import', name)).problems[0].message).toContain('--as-history');
    expect((await json('import', name, '--as-history')).items).toMatchObject([{ publishedAt }]);
  });

  test('a date that cannot be read is named as the file has it, and does not matter to a new article', async () => {
    const { json } = open({ 'a.md': '---\npubDate: last spring\n---\nBody' });
    expect((await json('import', 'a.md')).problems[0].message).toContain('"pubDate" is not a time');
    expect(await json('import', 'a.md', '--as-new')).toMatchObject({ added: 1 });
  });

  test("each generator's habits are understood", async () => {
    const { json } = open({
      'site/1.md': '---\nslug: /guides/intro\ntags: [{label: Cron, permalink: /c}]\n---\nDocusaurus',
      'site/2.md': '{\n  "title": "Hugo",\n  "draft": true\n}\nUnfinished',
      'site/3.md': '---\nsource: https://example.com/a\ntopic: [a, b]\n---\nBorrowed',
      'site/4.md': '---\rtitle: Old Mac\r---\rCarriage returns\r',
      'site/5.md': '```sh\n# comment\n```\n\n# Heading\n',
      'site/a/index.en.md': 'English',
      'site/a/index.fr.md': 'Français',
    });
    const { items, warnings } = await json('import', 'site');
    expect(items).toMatchObject([
      { id: 'guides-intro', tags: ['Cron'] },
      { title: 'Hugo', state: 'held', text: 'Unfinished' },
      { id: '3', topicKey: null },
      { title: 'Old Mac' },
      { title: 'Heading' },
      { id: 'a.en' },
      { id: 'a.fr' },
    ]);
    expect(warnings).toMatchObject([{ message: expect.stringContaining('"source", "topic"') }]);
  });

  test.each([
    ['---\ntitle: A\nBody', 'must end'],
    ['---\ntitle: A: b\n---\nBody', 'line 2'],
    ['---\n- a list\n---\nBody', '"name: value"'],
    ['---\nplanedFor: 2027-01-05\n---\nBody', 'Did you mean "plannedFor"'],
    ['---\ndate: 05/01/2027\n---\nBody', '"date" is not a time'],
    ['---\nslug: ../up\n---\nBody', 'slash'],
    ['---\ntitle: A\n---\n', 'empty'],
  ])('%j is refused', async (file, words) => {
    const { problems } = await open({ 'a.md': file }).json('import', 'a.md');
    expect(problems).toMatchObject([{ file: 'a.md', message: expect.stringContaining(words) }]);
  });
});
