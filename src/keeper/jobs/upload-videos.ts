import { clipsOf, GIF } from '../../domain/items/video.ts';
import { deadlineOf, isFilled } from '../../domain/slot-run/slot.ts';
import { MINUTE } from '../../domain/time.ts';
import { lookAt, readerOf } from '../../operations/reports/outlook.ts';
import { advanceUpload, HEAD_START } from '../../steps/video/upload.ts';
import { warnOfVideo } from '../../steps/video/warn.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { readItem } from '../../store/rows/items.ts';
import { withStoredLimits } from '../../store/rows/limits.ts';
import { listUnfinished } from '../../store/rows/slots.ts';
import { hasVideos } from '../../store/rows/videos.ts';
import type { SideJob } from '../job.ts';

/**
 * Uploads the videos that the forecast gives to the coming slots, since processing can outlast a slot's lead. It is
 * not among `JOBS`: on AWS it runs in the function of the drafting checks, and on one machine in a line of its own.
 */
export const uploadVideosJob: SideJob = {
  does: 'upload videos',
  scope: 'channel',
  every: { local: 2 * MINUTE, aws: 5 * MINUTE },
  urgency: 'when_quiet',
  async run(runtime, asSet) {
    const tx = new Transaction(runtime.store);
    const now = runtime.clock.now();
    const until = now + HEAD_START;
    if (asSet.rules.fields.video !== 'sends' || !(await hasVideos(tx, asSet.name))) return;
    if ((await listUnfinished(tx, asSet.name, until)).length === 0) return;

    const channel = await withStoredLimits(tx, asSet);
    const { plan } = await lookAt(readerOf(runtime, channel, now), now, { until });
    for (const slot of plan.slots.filter((slot) => slot.at > now && slot.at <= until && isFilled(slot))) {
      const item = slot.itemId && (await readItem(tx, slot.itemId));
      if (!item) continue;
      for (const [post, clip] of clipsOf(item, channel).entries()) {
        if (!clip) continue;
        const delivery = { channel, item, post, clip, until: deadlineOf(slot, channel) };
        const { state, ticket, since } = await advanceUpload(runtime, delivery);
        // One failed try is made good by the next. A GIF can always go as a still.
        const keepsFailing = state === 'waiting' && ticket === undefined && since < now;
        if (clip.mimeType !== GIF && (state === 'refused' || keepsFailing))
          await warnOfVideo(runtime, delivery, slot.id);
      }
    }
  },
};
