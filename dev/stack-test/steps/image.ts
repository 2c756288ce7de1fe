import assert from 'node:assert/strict';
import { join } from 'node:path';
import sharp from 'sharp';
import type { Step } from '../step.ts';

export const image: Step = {
  name: 'image',
  channels: { image: {} },
  async run({ site }) {
    await sharp({ create: { width: 600, height: 400, channels: 3, background: 'teal' } }).toFile(
      join(site.dir, 'teal.png'),
    );
    const text = site.text('A picture');
    await site.run(
      'post-now',
      '--aws',
      '--channel',
      'image',
      '--session',
      'image',
      '--image',
      'teal.png',
      '--alt',
      'Teal',
      text,
    );
    assert.partialDeepStrictEqual((await site.post(text)).embed, {
      images: [{ alt: 'Teal', aspectRatio: { width: 600, height: 400 } }],
    });
    return 'post-now sent a post, with its image from the bucket.';
  },
};
