import { join } from 'node:path';
import { expect, test } from 'vitest';
import { asBytes, openBlog } from '../support/articles.ts';

const DRAFTS = {
  '2027-06-01-x.md': '---\nslug: gate\n---\nGate\n',
  'shed/index.md': '---\ntitle: Shed\n---\n![](roof.png)\n',
  'shed/roof.png': 'x\n',
};

/** The export is what 0.1.0 made after it had imported these drafts. */
async function openUpgraded() {
  const blog = openBlog(DRAFTS);
  await blog.json('restore', join(import.meta.dirname, 'format-1.jsonl'));
  await blog.json('resume');
  return blog;
}

test('articles that 0.1.0 queued are recognised, and go out under the names that it gave them', async () => {
  const { json, publishAll, out } = await openUpgraded();
  expect(await json('import', 'drafts')).toMatchObject({ added: 0, skipped: 2 });
  await publishAll();
  expect(out()).toEqual(
    asBytes({ 'gate.md': DRAFTS['2027-06-01-x.md'], 'shed.md': DRAFTS['shed/index.md'] }),
  );
  expect(await json('import', 'drafts', '--update')).toMatchObject({ skipped: 2 });
});

test('an update gives them their dates and their files, once', async () => {
  const { json, publishAll, out } = await openUpgraded();
  expect(await json('import', 'drafts', '--update')).toMatchObject({
    updated: 2,
    items: [{ predictedAt: '2027-06-01T00:00:00Z' }, { id: 'shed' }],
  });
  expect(await json('import', 'drafts', '--update')).toMatchObject({ skipped: 2 });
  await publishAll();
  expect(Object.keys(out()).sort()).toEqual(['gate.md', 'shed/index.md', 'shed/roof.png']);
});

test('an update gives them the series in their front matter, so that instalments are no siblings', async () => {
  const part = (title, text) => `---\ntitle: ${title}\nseries: [Shed]\ntopic: shed\n---\n${text}\n`;
  const { json, publishAll, out } = openBlog({
    'footings.md': part('Footings', 'We dug and poured.'),
    'roof.md': part('Roof', 'It went on in the rain.'),
  });
  await json('restore', join(import.meta.dirname, 'format-1-series.jsonl'));
  await json('resume');
  expect(await json('import', 'drafts')).toMatchObject({ added: 0, skipped: 2 });
  expect(await json('import', 'drafts', '--update')).toMatchObject({ updated: 2 });
  expect(await json('import', 'drafts', '--update')).toMatchObject({ skipped: 2 });
  await publishAll();
  expect(Object.keys(out()).sort()).toEqual(['footings.md', 'roof.md']);
});
