import { blamingTheUpload, type UploadAnswer, type VideoKind, type VideoUploader } from '../../video.ts';
import { accountAt } from '../server/account.ts';
import { isInvalid, type Reply } from '../server/api.ts';
import { orSetback } from '../server/setback.ts';
import type { MastodonTarget } from '../target.ts';
import { formOf, progressOf } from './upload.ts';

function answerOf(reply: Reply): UploadAnswer<string> {
  if (isInvalid(reply)) return { kind: 'rejected', reason: `The video was refused. ${reply.trouble.reason}` };
  const { id: ticket, isReady } = progressOf(reply);
  return isReady
    ? { kind: 'ready', ticket }
    : { kind: 'waiting', reason: 'The server is still processing the video.', ticket };
}

/** A video goes by the same route as an image, and its ticket is the attachment's id. */
export const video: VideoKind<MastodonTarget> = {
  open(target, access): VideoUploader<string> {
    const as = accountAt(target, access);
    return {
      upload: (clip, file, timeout) =>
        as.fresh(async ({ api }) => {
          const reply = await api('POST', 'v2/media', { ...formOf(clip, file), timeout });
          return blamingTheUpload(await orSetback(async () => answerOf(reply)));
        }),
      poll: (id) =>
        as.fresh(async ({ api }) => {
          const reply = await api('GET', `v1/media/${encodeURIComponent(id)}`);
          return reply.status === 404
            ? ({ kind: 'waiting', reason: 'The upload is gone.' } as const)
            : answerOf(reply);
        }),
    };
  },
};
