import * as z from 'zod';
import type { Clock } from '../../../domain/ports.ts';
import { MINUTE, SECOND } from '../../../domain/time.ts';
import { unavailable } from '../../keyed.ts';
import type { Rejected, Unavailable } from '../../port.ts';
import { type Api, bodyOf, isInvalid } from '../server/api.ts';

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
    const form = new FormData();
    // Servers go by the name's ending as well as by the type.
    form.set('file', new Blob([Buffer.from(bytes)], { type: mimeType }), mimeType.replace('/', '.'));
    if (alt) form.set('description', alt);
    const encoded = new Response(form);
    const headers = { 'content-type': encoded.headers.get('content-type') ?? '' };
    const body = Buffer.from(await encoded.arrayBuffer());
    let reply = await api('POST', 'v2/media', { headers, body, timeout: MINUTE });

    for (const end = clock.now() + LONGEST_WAIT; !isInvalid(reply); ) {
      const { id } = bodyOf(reply, attachmentSchema);
      if (!STILL_WORKING.includes(reply.status ?? 0)) return { kind: 'uploaded', id };
      if (clock.now() >= end)
        return unavailable('destination_down', 'The server has not finished with an upload.');
      await clock.sleepUntil(clock.now() + SECOND);
      reply = await api('GET', `v1/media/${encodeURIComponent(id)}`);
    }
    return { kind: 'rejected', reason: `An upload was refused. ${reply.trouble.reason}` };
  };

/** For a preview, which writes nothing. */
export const pretendUpload: Uploader = async () => ({ kind: 'uploaded', id: 'not-uploaded-yet' });
