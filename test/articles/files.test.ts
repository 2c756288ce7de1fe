import { rmSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { asBytes, inFolder, openBlog, picture, SHED } from '../support/articles.ts';

test('a bundle goes out whole and at once, from the copy that intake made, without its hidden files', async () => {
  const blog = openBlog({
    ...SHED,
    'shed/.env': 'TOKEN=1',
    'shed/.git/config': '',
    'shed/part.md': 'A part',
  });
  expect(await blog.json('import', 'drafts')).toMatchObject({ added: 1 });
  rmSync(join(blog.cwd, 'drafts'), { recursive: true });
  expect((await blog.slotline('preview', 'shed')).stdout).toMatch(
    /file +shed\/index.md[\s\S]*with +shed\/roof.png \(9 bytes\)/,
  );
  await blog.publishAll();
  expect(blog.out()).toEqual(asBytes({ ...SHED, 'shed/part.md': 'A part' }));
});

test.each(['drafts/shed', 'drafts/shed/index.md'])('named as %s, it keeps its folder', async (path) => {
  const blog = openBlog(SHED);
  await blog.json('import', path);
  expect(await blog.json('import', 'drafts')).toMatchObject({ skipped: 1 });
  await blog.publishAll();
  expect(blog.out()).toEqual(asBytes(SHED));
});

test('named by its index page, a bundle takes its other Markdown too', async () => {
  const files = { ...SHED, 'shed/part.md': 'A part' };
  const blog = openBlog(files);
  await blog.json('import', 'drafts/shed/index.md');
  await blog.publishAll();
  expect(blog.out()).toEqual(asBytes(files));
});

test('an article takes the files that it refers to, however it does, and no others', async () => {
  const carried = [
    'cover.png',
    'og.jpg',
    'a b.png',
    'é.png',
    'ref.png',
    'tag.png',
    '2x.png',
    'fig.png',
    'paper.pdf',
    'req.png',
  ];
  const files = {
    'posts/a.mdx': `---
heroImage: ./cover.png
seo: { images: [og.jpg] }
title: Why I love unused.png
---
import Part from './_part.mdx'

![](a%20b.png?v=2 "Title") ![](<é.png>) ![][ref] [Paper](paper.pdf#page=2) [Next](./b.md) [Old](../old-4.3/)

<Figure>
    <img src="tag.png" srcset="tag.png 1x, 2x.png 2x" /> <Image src={require('./req.png')} />
</Figure>

{{< figure src="fig.png" >}} ![](/site.png) ![](https://example.com/x.png) ![]({{ site.url }}/x.png)
\`![](unused.png)\` <!-- <img src="gone.png"> -->

\`\`\`md
![](gone.png)
\`\`\`

{% highlight html %}<img src="gone.png">{% endhighlight %}

[ref]: ref.png
`,
    'posts/_part.mdx': '![](../img/shared.png)',
    'img/shared.png': picture('shared'),
    ...inFolder('posts/', Object.fromEntries(carried.map((name) => [name, picture(name)]))),
  };
  const blog = openBlog({ ...files, 'posts/unused.png': 'No', 'posts/b.md': '---\ndraft: true\n---\nLater' });
  await blog.json('import', 'drafts');
  await blog.publishAll();
  expect(blog.out()).toEqual(asBytes(files));
});

test("it takes the files that it names in its generator's own way, and a footnote is no link", async () => {
  const forms = [
    '{{< figure src=# >}}',
    '{{< img "#" >}}',
    '{% image "./#", "A roof" %}',
    '{% include_relative # %}',
    '{{ resize(path="#") }}',
    '![[#|200]]',
    '![](# =200x)',
    '<figure markdown="1">\n  ![](#)\n</figure>',
    '<p style="background: url(#)"></p>',
    'Seen[^a]\n\n[^a]: ![](#)',
    '!!! note\n\n    ![](#)',
  ];
  const others = 'Cited[^b] {{</* img "unused.png" */>}} `{% image "unused.png" %}`\n\n[^b]: example.com';
  const files = {
    'a.md': [...forms.map((form, index) => form.replace('#', `${index}.png`)), others].join('\n\n'),
    ...Object.fromEntries(forms.map((form, index) => [`${index}.png`, picture(form)])),
  };
  const blog = openBlog({ ...files, 'unused.png': 'No' });
  await blog.json('import', 'drafts');
  await blog.publishAll();
  expect(blog.out()).toEqual(asBytes(files));
});

test('files keep their names and places, whatever their slugs, and translations share their pictures', async () => {
  const files = {
    '2027/2027-01-04-roof.markdown': '\ufeff---\r\nslug: roof\r\n---\r\nSlates\r\n',
    'shed/index.md': '---\nslug: hut\n---\nA shed',
    'shed/index.ja.md': '---\nslug: hut\n---\n小屋',
    'shed/roof.png': picture('roof'),
  };
  const blog = openBlog(files);
  expect((await blog.json('import', 'drafts')).items.map(({ id }) => id)).toEqual(['roof', 'hut.ja', 'hut']);
  expect(await blog.json('import', 'drafts/2027/2027-01-04-roof.markdown')).toMatchObject({ skipped: 1 });
  await blog.publishAll();
  expect(blog.out()).toEqual(asBytes(files));
});

test("a section's dated pages are no part of its index, and the settings' folder is no bundle", async () => {
  const blog = openBlog({
    'news/index.md': 'News',
    'news/2027-04-01-launch.md': '![](a.png)',
    'news/a.png': 'A',
  });
  blog.write('index.md', 'Home');
  expect(await blog.json('import', 'drafts', 'index.md')).toMatchObject({ added: 3 });
  await blog.runAt('2027-01-04T00:00:00Z');
  await blog.runAt('2027-01-04T09:00:00Z');
  expect(Object.keys(blog.out()).sort()).toEqual(['index.md', 'news/index.md']);
});

test.each([
  ['![](gone.png)', 'file_missing', 'gone.png'],
  ['[Paper](docs/gone.pdf)', 'file_missing', 'docs/gone.pdf'],
  ['[Us](example.com)', 'file_missing', 'start it with https://'],
  ['[Us](me@example.com)', 'file_missing', 'start it with mailto:'],
  ['![](gone@2x.png)', 'file_missing', 'Add it'],
  ['![](.\\gone.png)', 'file_missing', 'backslash'],
  ['---\ncover: ./gone.png\n---\nBody', 'file_missing', './gone.png'],
  ['![](../slotline.yaml)', 'file_out_of_reach', '../slotline.yaml, which is outside'],
  ['![](%2e%2e/slotline.yaml)', 'file_out_of_reach', 'which is outside'],
  ['![](.env)', 'file_out_of_reach', '.env, which is hidden'],
  ['![](out.png)', 'file_out_of_reach', 'out.png, which is a link to a file that is outside'],
  ['![](env.png)', 'file_out_of_reach', 'env.png, which is a link to a file that is hidden'],
  ['![](up/slotline.yaml)', 'file_out_of_reach', 'is a link to a file that is outside'],
])('%j is refused by name', async (text, code, words) => {
  const { json, cwd } = openBlog({ 'a.md': text, 'b.md': 'Fine', '.env': 'TOKEN=1' });
  for (const [name, target] of Object.entries({ 'out.png': '../slotline.yaml', 'env.png': '.env', up: '..' }))
    symlinkSync(target, join(cwd, 'drafts', name));
  const { problems } = await json('import', 'drafts');
  expect(problems).toMatchObject([{ file: 'drafts/a.md', code, message: expect.stringContaining(words) }]);
  expect((await json('queue')).items).toEqual([]);
  expect(await json('import', 'drafts', '--as-history')).toMatchObject({ added: 2 });
});

test.each([
  ['holds a link that leads out', (at) => symlinkSync('../../slotline.yaml', at('x.png')), 'x.png'],
  ['is over 50 MB', (at) => truncateSync(at('roof.png'), 50_000_001), '50 MB'],
])('a bundle that %s is refused', async (_, arrange, words) => {
  const { json, cwd } = openBlog(SHED);
  arrange((name) => join(cwd, 'drafts/shed', name));
  expect((await json('import', 'drafts')).problems).toMatchObject([
    { message: expect.stringContaining(words) },
  ]);
});

test('a bare name in the front matter is refused if a bundle lacks it, and otherwise left to the theme', async () => {
  const text = '---\ncover: hero.png\n---\nBody';
  expect((await openBlog({ 'a/index.md': text }).json('import', 'drafts')).problems).toMatchObject([
    { code: 'file_missing' },
  ]);
  expect((await openBlog({ 'a.md': text }).json('import', 'drafts')).warnings).toMatchObject([
    { code: 'file_not_carried' },
  ]);
});

test('a changed picture is a change: it needs --update, and voids the approval', async () => {
  const { json, write, publishAll, out } = openBlog(SHED);
  const [before] = (await json('import', 'drafts')).items;
  await json('approve', 'shed');
  write('drafts/shed/roof.png', picture('new roof'));
  expect((await json('import', 'drafts')).problems).toMatchObject([{ code: 'files_changed' }]);
  const [after] = (await json('import', 'drafts', '--update')).items;
  expect([after.outcome, after.approved, after.version === before.version]).toEqual([
    'updated',
    false,
    false,
  ]);
  expect(await json('import', 'drafts', '--update')).toMatchObject({ skipped: 1 });
  await publishAll();
  expect(out()['shed/roof.png']).toEqual(picture('new roof'));
  write('drafts/shed/later.png', picture('for a translation'));
  expect(await json('import', 'drafts')).toMatchObject({ skipped: 1 });
});

test('an export keeps the files, and a restore publishes them', async () => {
  const first = openBlog(SHED);
  await first.json('import', 'drafts');
  await first.json('export', 'copy.jsonl');
  const second = openBlog({});
  await second.json('restore', join(first.cwd, 'copy.jsonl'));
  await second.json('resume');
  await second.publishAll();
  expect(second.out()).toEqual(asBytes(SHED));
});

test('another file in the way is left alone, nothing of the bundle goes out, and a substitute does', async () => {
  const blog = openBlog({ ...SHED, 'z.md': 'Other' });
  blog.write('out/shed/roof.png', 'Mine');
  await blog.json('import', 'drafts');
  await blog.runAt('2027-01-04T00:00:00Z');
  expect(blog.out()).toEqual(asBytes({ 'shed/roof.png': 'Mine', 'z.md': 'Other' }));
  expect((await blog.json('queue', '--state', 'held')).items).toMatchObject([
    { reason: expect.stringContaining('roof.png') },
  ]);
});
