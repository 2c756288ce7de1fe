import { advising } from '../../domain/notices/notice.ts';
import { remedy } from '../../domain/problems/sentence.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { transact } from '../../runtime/work.ts';
import { readUploads, saveUpload } from '../../store/rows/videos.ts';
import type { Delivery } from './upload.ts';

/** Tells a person that a slot's video is in trouble, once for each upload, while there is still time to act. */
export const warnOfVideo = (runtime: Runtime, { channel, item, post }: Delivery, slotId: string) =>
  transact(runtime, async (work) => {
    const { [post]: upload } = await readUploads(work.tx, item);
    if (!upload || upload.warned) return;
    await saveUpload(work.tx, item, post, { ...upload, warned: true });
    const isRefused = upload.state === 'refused';
    work.announce({
      kind: 'video_trouble',
      at: work.now(),
      channel: channel.name,
      slotId,
      message: `The video of ${item.id} ${isRefused ? 'cannot go out' : 'is not ready'}. ${upload.reason}`,
      ...advising(remedy(isRefused ? 'change_video' : 'await_video', item.id)),
    });
  });
