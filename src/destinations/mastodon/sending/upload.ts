import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import * as z from 'zod';
import type { Clock, Streamed } from '../../../domain/ports.ts';
import { MINUTE, SECOND } from '../../../domain/time.ts';
import { unavailable } from '../../keyed.ts';
import type { Rejected, Unavailable } from '../../port.ts';
import { framed } from '../../video.ts';
import { type Api, bodyOf, isInvalid, type Reply } from '../server/api.ts';

/** A still image is ready at once on most servers, and within moments on the rest. */
const LONGEST_WAIT = 20 * SECOND;
const STILL_WORKING = [202, 206];

const attachmentSchema = z.object({ id: z.string().min(1).max(200) });

export type Uploader = (file: {
  bytes: Uint8Array;
  mimeType: string;
  alt: string;
}) => Promise<{ kind: 'uploaded'; id: string } | Rejected | Unavailable>;

/** An upload that no post takes is seen by nobody, and is swept after a day. So one in doubt is simply made again. */
export const uploader =
  (api: Api, clock: Clock): Uploader =>
  async ({ bytes, mimeType, alt }) => {
    const { headers, body } = formOf(
      { mimeType, alt },
      { size: bytes.length, chunks: Readable.from([bytes]) },
    );
    let reply = await api('POST', 'v2/media', {
      headers,
      body: Buffer.from(await buffer(body.chunks)),
      timeout: MINUTE,
    });

    for (const end = clock.now() + LONGEST_WAIT; !isInvalid(reply); ) {
      const { id, isReady } = progressOf(reply);
      if (isReady) return { kind: 'uploaded', id };
      if (clock.now() >= end)
        return unavailable('destination_down', 'The server has not finished with an upload.');
      await clock.sleepUntil(clock.now() + SECOND);
      reply = await api('GET', `v1/media/${encodeURIComponent(id)}`);
    }
    return { kind: 'rejected', reason: `An upload was refused. ${reply.trouble.reason}` };
  };

export const progressOf = (reply: Reply) => ({
  id: bodyOf(reply, attachmentSchema).id,
  isReady: !STILL_WORKING.includes(reply.status ?? 0),
});

/** The request that uploads a file. `FormData` could neither stream a video nor give its length. */
export function formOf({ mimeType, alt }: { mimeType: string; alt: string }, file: Streamed) {
  const boundary = randomUUID();
  const field = (name: string) => `--${boundary}\r\nContent-Disposition: form-data; name="${name}"`;
  // Servers go by the name's ending as well as by the type.
  const fileName = mimeType.replace('/', '.').replace('quicktime', 'mov');
  const before = `${field('file')}; filename="${fileName}"\r\nContent-Type: ${mimeType}\r\n\r\n`;
  const after = `\r\n${alt && `${field('description')}\r\n\r\n${alt}\r\n`}--${boundary}--\r\n`;
  return {
    headers: { 'content-type': `multipart/form-data; boundary=${boundary}` },
    body: framed(Buffer.from(before), file, Buffer.from(after)),
  };
}

export const NOT_UPLOADED = 'not-uploaded-yet';

/** For a preview, which writes nothing. */
export const pretendUpload: Uploader = async () => ({ kind: 'uploaded', id: NOT_UPLOADED });
