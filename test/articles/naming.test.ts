import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stamped } from '../../src/destinations/articles/stamp.ts';
import { asBytes, openBlog, SHED } from '../support/articles.ts';

const DATED = 'path: out, fileName: "{date}-{slug}", stampDate: true';
const TIME = '2027-01-04T09:00:00+09:00';

test("an undated draft is named for its send's day, and a late one is not backdated", async () => {
  const blog = openBlog(
    { '2026-12-01-late.md': '---\ndate: 2026-12-01 # drafted\n---\nLate', 'new.md': 'New', ...SHED },
    DATED,
  );
  await blog.json('import', 'drafts', '--as-new');
  await blog.publishAll();
  expect(blog.out()).toEqual(
    asBytes({
      '2027-01-04-late.md': `---\ndate: ${TIME} # drafted\n---\nLate`,
      '2027-01-04-new.md': '---\ndate: 2027-01-04T18:00:00+09:00\n---\nNew',
      '2027-01-05-shed/index.md': SHED['shed/index.md'].replace('\n', '\ndate: 2027-01-05T09:00:00+09:00\n'),
      '2027-01-05-shed/plans/floor.pdf': SHED['shed/plans/floor.pdf'],
      '2027-01-05-shed/roof.png': SHED['shed/roof.png'],
    }),
  );
});

test.each(['{date}-{slug}', '{year}/{month}/{day}/{name}.md'])(
  'as %s, an article that went out before the store was lost is found under its old date',
  async (pattern) => {
    const settings = DATED.replace('{date}-{slug}', pattern);
    const [first, second] = [openBlog({ 'a.md': 'Once' }, settings), openBlog({ 'a.md': 'Once' }, settings)];
    await first.json('import', 'drafts');
    await first.publishAll();
    cpSync(join(first.cwd, 'out'), join(second.cwd, 'out'), { recursive: true });
    second.clock.set('2027-02-01T03:00:00Z');
    await second.json('import', 'drafts');
    await second.publishAll();
    expect(second.out()).toEqual(first.out());
    expect((await second.json('queue')).items).toMatchObject([{ state: 'published' }]);
  },
);

test.each(['{date}', '../{slug}', '/{slug}', '.{slug}', '{title}-{slug}'])(
  'the pattern %s is refused',
  async (pattern) => {
    const { stderr } = await openBlog({}, `path: out, fileName: "${pattern}"`).slotline('queue');
    expect(stderr).toContain('fileName');
  },
);

test.each([
  [
    "---\r\nog:\r\n  date: 1\r\npubDate: 'Jul 08 2022'\r\n---\r\n",
    true,
    "---\r\nog:\r\n  date: 1\r\npubDate: '@'\r\n---\r\n",
  ],
  ['---\r\ndate: 1\r\n---\r\n', 'sent', '---\r\nsent: @\r\ndate: 1\r\n---\r\n'],
  ['---\ndate:\ntitle: $& A\n---\n', true, '---\ndate: @\ntitle: $& A\n---\n'],
  ['---\ndate: # later\n---\n', true, '---\ndate: @ # later\n---\n'],
  ['---\ndate:\n  2020-01-01\ntitle: A\n---\n', true, '---\ndate:\n  @\ntitle: A\n---\n'],
  ['+++\ndate = "2020-01-01" # c\n+++\n', true, '+++\ndate = "@" # c\n+++\n'],
  ['+++\n[extra]\ndate = 1\n+++\n', true, '+++\ndate = @\n[extra]\ndate = 1\n+++\n'],
  ['{"og": {"date": 1}, "date": null}\n', true, '{"og": {"date": 1}, "date": "@"}\n'],
  ['{\n  "title": "A"\n}\n', true, '{\n  "date": "@",\n  "title": "A"\n}\n'],
])('a stamp changes only the date of %j', (frontMatter, field, expected) => {
  expect(stamped(frontMatter, field, TIME)).toBe(expected.replace('@', TIME));
});
