import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { onTestFinished } from 'vitest';
import { tinyMp4 } from '../../dev/sandbox/mp4.ts';
import { startVideoService } from '../../dev/sandbox/video-service.ts';
import { freshBluesky } from '../support/bluesky.ts';
import { openWorld } from '../support/world.ts';

export const VTT = 'WEBVTT\n\n00:00:01.000 --> 00:00:02.500\nHello';

export function put(world, name, bytes: Buffer | string = tinyMp4({ frames: name })) {
  writeFileSync(join(world.dir, name), bytes);
  return name;
}

export async function movingGif() {
  const frames = ['red', 'blue'].map((background) =>
    sharp({ create: { width: 6, height: 4, channels: 3, background } })
      .png()
      .toBuffer(),
  );
  return sharp(await Promise.all(frames), { join: { animated: true } })
    .gif()
    .toBuffer();
}

/** A world that posts to the reference PDS, with the stand-in for the video service unless it is `plain`. */
export async function openStudio({ store = 'sqlite', plain = false, ...options } = {}) {
  const bluesky = await freshBluesky();
  const service = await startVideoService(bluesky.pds.service);
  onTestFinished(service.close);
  const destination = { ...bluesky.target, videoService: plain ? undefined : service.url };
  const settings = { network: { allowHosts: ['127.0.0.1'] } };
  const world = await openWorld(store, { bluesky, destination, settings, ...options });
  service.now = world.clock.now;
  return {
    ...bluesky,
    world,
    service,
    destination,
    posts: async () => (await bluesky.account.posts()).map(({ value }) => value),
  };
}
