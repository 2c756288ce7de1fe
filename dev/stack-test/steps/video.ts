import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { slotId } from '../../../src/domain/slot-run/slot.ts';
import { ceilToSecond, MINUTE, rfc3339 } from '../../../src/domain/time.ts';
import type { exportTo } from '../../../src/operations/backup/export.ts';
import type { ResultOf } from '../../../src/operations/operation.ts';
import { tinyMp4 } from '../../sandbox/mp4.ts';
import { startVideoService } from '../../sandbox/video-service.ts';
import { within } from '../site.ts';
import { Skipped, type Step } from '../step.ts';

export const video: Step = {
  name: 'video',
  async run({ newSite, bluesky: { handle, service }, emulator }) {
    if (!emulator) throw new Skipped('Its file has no real frames, so only a stand-in would take it.');
    const standIn = await startVideoService(service);
    try {
      const destination = { type: 'bluesky', handle, service, videoService: standIn.url };
      const site = newSite('video', { video: { destination, lead: '1m' } });
      await site.run('deploy');
      await site.run('login', '--aws', 'video');

      // More than one range of the bucket, and less than the PDS takes.
      const file = tinyMp4({ degrees: 90, frames: randomBytes(4_500_000) });
      writeFileSync(join(site.dir, 'clip.mp4'), file);
      writeFileSync(join(site.dir, 'clip.en.vtt'), 'WEBVTT\n\n00:01.000 --> 00:02.000\nHello\n');
      const text = site.text('A video');
      const at = ceilToSecond(Date.now() + 6.5 * MINUTE);
      const flags = ['--video', 'clip.mp4', '--alt', 'Noise', '--captions', 'clip.en.vtt'];
      await site.run('add', '--aws', '--at', rfc3339(at), ...flags, text);

      const job = await within(at - Date.now(), async () => standIn.jobs[0]);
      assert(job && job.startedAt < at - MINUTE, 'The video was not uploaded before its slot opened.');
      assert(job.size >= file.length, 'The service got only a part of the video.');
      assert.equal((await site.ending(slotId('video', at))).state, 'published');
      assert.partialDeepStrictEqual((await site.post(text)).embed, {
        video: job.blob,
        alt: 'Noise',
        aspectRatio: { width: 1080, height: 1920 },
        captions: [{ lang: 'en' }],
      });

      const { videos } = await site.run<ResultOf<typeof exportTo>>('export', '--aws', 'backup.jsonl');
      assert.equal(videos, 1, 'The export lacks the video.');
      return 'A video went from the bucket to the service ahead of its slot, was posted, and was exported.';
    } finally {
      await standIn.close();
    }
  },
};
