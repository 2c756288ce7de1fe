import { randomBytes } from 'node:crypto';
import sharp from 'sharp';
import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { addDrafts } from '../../support/articles.ts';
import { openSite } from '../../support/web.ts';
import { tempDir } from '../../support/world.ts';
import { at, deliveries, deploy, owner, pds, signingSecret, slotAt } from './shared.ts';

/** Noise does not compress, so as a PNG this is three bytes a pixel. */
const noise = (width, height) =>
  sharp(randomBytes(width * height * 3), { raw: { width, height, channels: 3 } })
    .png()
    .toBuffer();

async function blobOf({ ref }) {
  const query = new URLSearchParams({ did: owner.did, cid: ref.$link });
  const reply = await fetch(`${pds.service}/xrpc/com.atproto.sync.getBlob?${query}`);
  return Buffer.from(await reply.arrayBuffer());
}

test('a lost image gives way to a stored one, a card has its thumbnail shrunk, and a webhook gets its article whole', async () => {
  const site = await openSite();
  const serve = (path, bytes) => site.page(path, (_, response) => response.end(bytes));
  const [photo, lost, cover] = await Promise.all([noise(60, 40), noise(10, 10), noise(1000, 600)]);
  expect(cover.length).toBeGreaterThan(1_800_000);
  const link = site.page(
    '/story',
    `<title>A story</title><meta property="og:image" content="${serve('/cover.png', cover)}">`,
  );
  const aws = await deploy([{ id: 'lost', images: [{ url: serve('/lost.png', lost), alt: 'Gone' }] }]);
  const { objects } = aws.services.s3;
  objects.clear();
  await aws.add([
    { id: 'photo', images: [{ url: serve('/photo.png', photo), alt: 'Static' }] },
    { id: 'card', text: `Read ${link}` },
  ]);
  const stored = [...objects.values()];
  const essay = {
    'essay/index.md': `---\ntitle: An essay\nat: ${at('09:05')}\n---\nBody`,
    'essay/a.png': photo,
  };
  await addDrafts({ dir: tempDir(), runtime: aws.runtime }, essay, 'hooked');
  await aws.runUntil(at('09:11'));

  expect(['09:00', '09:10'].map((time) => aws.execution(slotAt(time)).state)).toEqual([
    'substituted',
    'published',
  ]);
  expect(await aws.postTimes()).toEqual(['09:00:00.000', '09:10:00.000']);
  const [{ images }, { external }] = (await owner.posts()).map(({ value }) => value.embed);
  expect(images).toMatchObject([{ alt: 'Static', aspectRatio: { width: 60, height: 40 } }]);
  expect([await blobOf(images[0].image)]).toEqual(stored);

  expect(external).toMatchObject({ uri: link, title: 'A story' });
  expect(external.thumb.size).toBeLessThan(1_000_000);
  const { width, height } = await sharp(await blobOf(external.thumb)).metadata();
  expect(width / height).toBeCloseTo(1000 / 600, 1);

  expect(deliveries).toHaveLength(1);
  const [{ headers, body }] = deliveries;
  expect(JSON.parse(body).data).toMatchObject({
    id: 'essay',
    title: 'An essay',
    files: [{ path: 'essay/a.png', base64: photo.toString('base64') }],
  });
  expect(headers['webhook-signature']).toBe(
    new Webhook(signingSecret).sign(headers['webhook-id'], new Date(at('09:05')), body),
  );
});
