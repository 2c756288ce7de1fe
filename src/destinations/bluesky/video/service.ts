import * as z from 'zod';
import type { Clip } from '../../../domain/items/video.ts';
import type { Streamed } from '../../../domain/ports.ts';
import { type HttpReply, type NoReply, request } from '../../../net/http.ts';
import { parseJson, quotable } from '../../../net/reply.ts';
import type { Access } from '../../kind.ts';
import type { UploadAnswer } from '../../video.ts';
import type { BlobRef } from '../post.ts';
import { blobSchema } from '../upload.ts';

/** The job that the service is working on, or the blob that it made. */
export type Ticket = { jobId: string } | BlobRef;

const POLL_TIMEOUT = 10_000;

/** These are the video's own fault. Any other failure, such as a day's quota, would meet every video. */
const REFUSALS =
  /^(validation_failure|encoding_failure|pds_upload_unsupported_blob_size|VideoTooLarge|VideoTooLong|BadAspectRatio)$/;

const words = z.string().optional().catch(undefined);

const jobSchema = z.object({
  jobId: z.string().max(500).optional().catch(undefined),
  state: words,
  blob: blobSchema.optional().catch(undefined),
  error: words,
  message: words,
  failureCode: words,
});

/** The lexicon wraps the job, and the service often does not. */
const replySchema = z.union([
  z.object({ jobStatus: jobSchema }).transform(({ jobStatus }) => jobStatus),
  jobSchema,
]);

/** Bluesky's video service. It converts a video, and uploads the result to the account's server itself. */
export function videoService(service: string, { transport = request }: Access) {
  const urlOf = (method: string, query: Record<string, string>) =>
    new URL(`/xrpc/app.bsky.video.${method}?${new URLSearchParams(query)}`, service);

  return {
    async upload(
      { hash, mimeType }: Clip,
      body: Streamed,
      as: { did: string; token: string },
      timeout: number,
    ) {
      const name = `${hash.slice(0, 12)}.${mimeType.replace(/.*\//, '').replace('quicktime', 'mov')}`;
      const url = urlOf('uploadVideo', { did: as.did, name });
      const headers = { authorization: `Bearer ${as.token}`, 'content-type': mimeType };
      return answerOf(await transport({ url, method: 'POST', headers, body, timeout }), { token: as.token });
    },
    async poll(jobId: string) {
      const url = urlOf('getJobStatus', { jobId });
      return answerOf(await transport({ url, method: 'GET', headers: {}, timeout: POLL_TIMEOUT }), { jobId });
    },
  };
}

function answerOf(
  reply: HttpReply | NoReply,
  asked: { jobId?: string; token?: string },
): UploadAnswer<Ticket> {
  const waiting = (reason: string, jobId?: string) =>
    ({ kind: 'waiting', reason, ticket: jobId ? { jobId } : undefined }) as const;
  if ('code' in reply) return waiting(`The video service did not answer (${reply.code}).`, asked.jobId);
  const { status } = reply;
  const { jobId, state, blob, error, message, failureCode } =
    replySchema.safeParse(parseJson(reply.text)).data ?? {};
  if (blob) return { kind: 'ready', ticket: blob };
  const hasFailed = state === 'JOB_STATE_FAILED';
  if (jobId && (error === 'already_exists' ? !asked.jobId : status === 200 && !hasFailed))
    return waiting('Bluesky is still processing the video.', jobId);

  const detail = quotable([failureCode, error, message].filter(Boolean).join(': '), [asked.token]);
  const said = detail ? ` (${detail})` : '';
  // An older job gives no code for its failure.
  if (
    status === 413 ||
    REFUSALS.test(failureCode ?? error ?? '') ||
    (hasFailed && asked.jobId && !failureCode)
  )
    return { kind: 'rejected', reason: `Bluesky's video service refused the video${said}.` };
  const mayGoOn = !hasFailed && (status === 429 || status >= 500);
  const what = hasFailed ? 'failed' : `answered ${status}`;
  return waiting(`The video service ${what}${said}.`, mayGoOn ? asked.jobId : undefined);
}
