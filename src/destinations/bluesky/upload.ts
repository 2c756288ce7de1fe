import * as z from 'zod';
import { sha256 } from '../../domain/checksum.ts';
import type { Clock, Streamed } from '../../domain/ports.ts';
import type { Rejected, Unavailable } from '../port.ts';
import type { Session } from './account/session.ts';
import { isRefusedBlob, unavailable } from './failures.ts';
import { type BlobRef, blobRefOf } from './post.ts';

export type Upload<Bytes = Uint8Array> = (
  file: { bytes: Bytes; mimeType: string },
  timeout: number,
) => Promise<{ kind: 'uploaded'; blob: BlobRef } | Rejected | Unavailable>;

export const blobSchema = z.object({
  $type: z.literal('blob'),
  ref: z.object({ $link: z.string().regex(/^bafkrei[a-z2-7]{52}$/) }),
  mimeType: z.string(),
  size: z.int(),
});

const uploadReply = z.object({ blob: blobSchema });

/** An upload publishes nothing: the PDS drops it unless a record comes to name it. */
export const uploader =
  (session: Session, clock: Clock): Upload<Uint8Array | Streamed> =>
  async (file, timeout) => {
    const call = { method: 'com.atproto.repo.uploadBlob', file, reply: uploadReply };
    const answer = await session.call(() => call, { timeout });
    if (answer.kind === 'ok') return { kind: 'uploaded', blob: answer.reply.blob };
    if (answer.kind === 'failed' && isRefusedBlob(answer)) return { kind: 'rejected', reason: answer.reason };
    return unavailable(answer, clock.now());
  };

export const pretendToUpload: Upload = async ({ bytes, mimeType }) => ({
  kind: 'uploaded',
  blob: blobRefOf({ hash: sha256(bytes), size: bytes.length, mimeType }),
});
