import { randomBytes } from 'node:crypto';
import * as z from 'zod';
import type { Clip } from '../../../domain/items/video.ts';
import type { Streamed } from '../../../domain/ports.ts';
import { MINUTE, SECOND } from '../../../domain/time.ts';
import type { Access } from '../../kind.ts';
import {
  blamingTheUpload,
  framed,
  type UploadAnswer,
  type VideoKind,
  type VideoUploader,
} from '../../video.ts';
import { connector } from '../account/connect.ts';
import { openSession } from '../account/session.ts';
import { unavailable } from '../failures.ts';
import type { BlueskyTarget } from '../target.ts';
import { uploader } from '../upload.ts';
import { videoServiceOf } from './route.ts';
import { type Ticket, videoService } from './service.ts';

/** The service uses the token only when it has converted the video. A server grants at most an hour. */
const TOKEN_LASTS = 50 * MINUTE;

const TOO_LARGE_ADVICE = 'A server takes less by a plain upload than through "videoService".';

export const video: VideoKind<BlueskyTarget> = { open };

function open(target: BlueskyTarget, access: Access): VideoUploader<Ticket> {
  const { secrets, clock } = access;
  const session = openSession(target, { secrets, clock, connect: connector(target, access) });
  const address = videoServiceOf(target);
  const service = address ? videoService(address, access) : undefined;

  async function upload(clip: Clip, file: Streamed, timeout: number): Promise<UploadAnswer<Ticket>> {
    // A stream cannot be sent twice, so this first call is also where an expired login is renewed.
    const probe = await session.call(() => ({
      method: 'com.atproto.server.getSession',
      query: {},
      reply: named,
    }));
    if (probe.kind !== 'ok') return unavailable(probe, clock.now());
    if (!service) return blamingTheUpload(await uploadPlainly(clip, file, timeout));
    const granted = await askForToken();
    if (granted.kind !== 'ok') return unavailable(granted, clock.now());
    return service.upload(clip, unique(file), { did: probe.reply.did, ...granted.reply }, timeout);
  }

  async function uploadPlainly(
    { mimeType }: Clip,
    bytes: Streamed,
    timeout: number,
  ): Promise<UploadAnswer<Ticket>> {
    const answer = await uploader(session, clock)({ bytes, mimeType }, timeout);
    if (answer.kind === 'uploaded') return { kind: 'ready', ticket: answer.blob };
    return answer.kind === 'rejected'
      ? { ...answer, reason: `${answer.reason} ${TOO_LARGE_ADVICE}` }
      : answer;
  }

  /** The token lets the service upload to the account's own server, and do nothing else. */
  async function askForToken() {
    const server = await session.call(() => ({
      method: 'com.atproto.server.describeServer',
      query: {},
      reply: named,
    }));
    if (server.kind !== 'ok') return server;
    const exp = String(Math.floor((Date.now() + TOKEN_LASTS) / SECOND));
    return session.call(() => ({
      method: 'com.atproto.server.getServiceAuth',
      query: { aud: server.reply.did, lxm: 'com.atproto.repo.uploadBlob', exp },
      reply: z.object({ token: z.string() }),
    }));
  }

  return {
    upload,
    poll: async (ticket) =>
      service && 'jobId' in ticket
        ? service.poll(ticket.jobId)
        : { kind: 'waiting', reason: 'The settings have changed since the video was uploaded.' },
  };
}

const named = z.object({ did: z.string() });

/**
 * The service answers bytes that it has seen with the blob that it made then, which the server may since have swept.
 * So each upload ends in a box of padding of its own, which no decoder reads.
 */
const unique = (file: Streamed): Streamed =>
  framed(Buffer.alloc(0), file, Buffer.concat([Buffer.from('\0\0\0\x10free'), randomBytes(8)]));
