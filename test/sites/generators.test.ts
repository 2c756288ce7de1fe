import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesUnder, inFolder, openBlog, picture } from '../support/articles.ts';

// Debian's hugo and jekyll build what Slotline published. Both are told to build pages of any date, so what keeps
// a page off the site until its day is Slotline alone.

const ROOF = picture('roof');
const GATE = picture('gate');

/** Publishes into a site, and gives a way to build it and to read a page with the picture that it shows. */
async function openSite(drafts, destination, site, [command, ...args]) {
  const blog = openBlog(drafts, destination);
  for (const [name, text] of Object.entries(inFolder('site/', site))) blog.write(name, text);
  await blog.json('import', 'drafts', '--as-new');
  return async (time) => {
    await blog.runAt(time);
    execFileSync(command, args, { cwd: join(blog.cwd, 'site') });
    const built = filesUnder(join(blog.cwd, 'site/public'));
    return (address) => {
      const html = built[`${address}index.html`]?.toString();
      if (!html) return undefined;
      const src = /<img src="([^"]+)"/.exec(html)?.[1];
      const image = src && built[new URL(src, `http://127.0.0.1/${address}`).pathname.slice(1)];
      return { date: /<time>(.*)<\/time>/.exec(html)[1], image };
    };
  };
}

const HUGO = ['hugo', '--quiet', '--buildFuture'];
const HUGO_SITE = {
  'config.toml':
    'baseURL = "http://127.0.0.1/"\ntimeZone = "Asia/Tokyo"\ndisableKinds = ["taxonomy", "term"]\n',
  'layouts/_default/single.html': '<time>{{ .Date.Format "2006-01-02" }}</time>{{ .Content }}',
};

test('Hugo shows a bundle with its picture and the day it went out, and a dated post from its day on', async () => {
  const drafts = {
    'shed/index.md': '+++\ntitle = "Shed"\ndate = 2026-11-01\n+++\n![Roof](roof.png)\n',
    'shed/roof.png': ROOF,
    'gate/index.md': '---\ntitle: Gate\ndate: 2027-01-05\n---\n![Gate](gate.png)\n',
    'gate/gate.png': GATE,
  };
  const buildAt = await openSite(drafts, 'path: site/content/posts, stampDate: true', HUGO_SITE, HUGO);
  let page = await buildAt('2027-01-04T00:00:00Z');
  expect([page('posts/shed/'), page('posts/gate/')]).toEqual([
    { date: '2027-01-04', image: ROOF },
    undefined,
  ]);
  page = await buildAt('2027-01-05T00:00:00Z');
  expect(page('posts/gate/')).toEqual({ date: '2027-01-05', image: GATE });
});

const JEKYLL = ['jekyll', 'build', '--quiet', '--future', '--destination', 'public'];
const JEKYLL_SITE = {
  '_config.yml':
    'timezone: Asia/Tokyo\npermalink: /:title/\ndefaults: [{ scope: { path: "" }, values: { layout: page } }]\n',
  '_layouts/page.html': '<time>{{ page.date | date: "%F" }}</time>{{ content }}',
};

test('Jekyll shows a bundle with its picture, and a dated post with its own from its day on', async () => {
  const drafts = {
    'shed/index.md': '---\ntitle: Shed\n---\n![Roof](roof.png)\n',
    'shed/roof.png': ROOF,
    '_posts/2027-01-05-gate.md': '---\ntitle: Gate\nslug: gate\n---\n![Gate](../assets/gate.png)\n',
    'assets/gate.png': GATE,
  };
  const buildAt = await openSite(drafts, 'path: site', JEKYLL_SITE, JEKYLL);
  let page = await buildAt('2027-01-04T00:00:00Z');
  expect([page('shed/')?.image, page('gate/')]).toEqual([ROOF, undefined]);
  page = await buildAt('2027-01-05T00:00:00Z');
  expect(page('gate/')).toEqual({ date: '2027-01-05', image: GATE });
});

test('Jekyll takes an undated draft for a post once fileName has dated it', async () => {
  const destination = 'path: site/_posts, fileName: "{date}-{slug}"';
  const buildAt = await openSite(
    { 'fence.md': '---\ntitle: Fence\n---\nNew\n' },
    destination,
    JEKYLL_SITE,
    JEKYLL,
  );
  expect((await buildAt('2027-01-04T00:00:00Z'))('fence/')).toEqual({ date: '2027-01-04' });
});
