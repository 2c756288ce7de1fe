import * as z from 'zod';
import type { Clock } from '../../domain/ports.ts';
import type { Rejected, Unavailable } from '../port.ts';
import type { Session } from './account/session.ts';
import { isRefusedBlob, unavailable } from './failures.ts';
import { type BlobRef, blobRefOf } from './post.ts';

export type Upload = (
  file: { bytes: Uint8Array; mimeType: string },
  timeout: number,
) => Promise<{ kind: 'uploaded'; blob: BlobRef } | Rejected | Unavailable>;

const uploadReply = z.object({
  blob: z.object({
    $type: z.literal('blob'),
    ref: z.object({ $link: z.string().regex(/^bafkrei[a-z2-7]{52}$/) }),
    mimeType: z.string(),
    size: z.int(),
  }),
});

/** An upload publishes nothing: the PDS drops it unless a record comes to name it. */
export const uploader =
  (session: Session, clock: Clock): Upload =>
  async (file, timeout) => {
    const call = { method: 'com.atproto.repo.uploadBlob', file, reply: uploadReply };
    const answer = await session.call(() => call, { timeout });
    if (answer.kind === 'ok') return { kind: 'uploaded', blob: answer.reply.blob };
    if (answer.kind === 'failed' && isRefusedBlob(answer)) return { kind: 'rejected', reason: answer.reason };
    return unavailable(answer, clock.now());
  };

export const pretendToUpload: Upload = async ({ bytes, mimeType }) => ({
  kind: 'uploaded',
  blob: blobRefOf(bytes, mimeType),
});
