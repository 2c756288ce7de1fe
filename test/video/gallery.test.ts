import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { monday, openPosting, picture } from '../support/posting.ts';
import { post, problemsOf } from '../support/world.ts';

test('five to ten images go out as a gallery, in order, and eleven are refused', async () => {
  const { world, account } = await openPosting('sqlite', []);
  const images = [];
  for (let width = 1; width <= 11; width++) {
    writeFileSync(join(world.dir, `${width}.png`), await picture(width, 2).png().toBuffer());
    images.push({ path: `${width}.png`, alt: `Number ${width}` });
  }
  expect(await problemsOf(world.import([post('a', { images })]))).toMatchObject([
    { code: 'too_many_images', message: expect.stringContaining('11 images, and Bluesky takes 10') },
  ]);

  const thread = [5, 4].map((count) => ({ text: `Only ${count}`, images: images.slice(0, count) }));
  await world.import([post('a', { images: images.slice(0, 10), thread })]);
  await world.runUntil(monday('09:01'));

  const [ten, five, four] = (await account.posts()).map(({ value }) => value.embed);
  expect([ten, five, four].map(({ $type }) => $type.split('.').at(-1))).toEqual([
    'gallery',
    'gallery',
    'images',
  ]);
  expect(ten.items).toMatchObject(
    images.slice(0, 10).map(({ alt }, index) => ({ alt, aspectRatio: { width: index + 1, height: 2 } })),
  );
  expect(await sharp(await account.blob(ten.items[9].image)).metadata()).toMatchObject({ width: 10 });
});
