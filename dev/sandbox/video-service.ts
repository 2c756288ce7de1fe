import { createHash } from 'node:crypto';
import { createServer, type IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { closeServer, LOOPBACK, listenOnLoopback } from './loopback.ts';
import { tinyMp4 } from './mp4.ts';

type Answer = [status: number, body: object];

interface Job {
  jobId: string;
  type: string;
  size: number;
  token: string;
  /** What it is converted to. */
  bytes: Buffer;
  handedOver?: Promise<void>;
  blob?: unknown;
  startedAt: number;
}

/**
 * A stand-in for Bluesky's video service, on loopback. It is a model of the documents and of others' reports, and
 * proves nothing of the real one. It converts nothing, but it does hand each video to the PDS with the caller's token.
 */
export async function startVideoService(pds: string, now = () => Date.now()) {
  const service = {
    url: '',
    now,
    jobs: [] as Job[],
    /** How long a job runs, in milliseconds. */
    takes: 0,
    /** Makes every job end in this failure. */
    failureCode: undefined as string | undefined,
    /** Answers every upload so. */
    refusal: undefined as Answer | undefined,
    close: () => closeServer(server),
  };

  async function upload(request: IncomingMessage): Promise<Answer> {
    const {
      authorization: token = '',
      'content-type': type = '',
      'content-length': length,
    } = request.headers;
    const sent = await buffer(request);
    if (service.refusal) return service.refusal;
    if (!length) return [411, { error: 'length_required' }];
    const jobId = createHash('sha256').update(sent).digest('hex').slice(0, 20);
    if (service.jobs.some((job) => job.jobId === jobId)) return [409, { jobId, error: 'already_exists' }];
    const bytes = type === 'video/mp4' ? sent : tinyMp4({ frames: jobId });
    service.jobs.push({ jobId, type, size: sent.length, token, bytes, startedAt: service.now() });
    return [200, { jobId, state: 'JOB_STATE_CREATED' }];
  }

  async function status(jobId: string | null): Promise<Answer> {
    const job = service.jobs.find((each) => each.jobId === jobId);
    if (!job) return [404, { error: 'not_found' }];
    const answer = (state: string, more = {}): Answer => [200, { jobStatus: { jobId, state, ...more } }];
    const failed = (failureCode: string) => answer('JOB_STATE_FAILED', { failureCode });
    if (service.now() < job.startedAt + service.takes) return answer('JOB_STATE_ENCODING');
    if (service.failureCode) return failed(service.failureCode);
    job.handedOver ??= handOver(job);
    await job.handedOver;
    return job.blob ? answer('JOB_STATE_COMPLETED', { blob: job.blob }) : failed('pds_upload_failure');
  }

  async function handOver(job: Job): Promise<void> {
    const reply = await fetch(`${pds}/xrpc/com.atproto.repo.uploadBlob`, {
      method: 'POST',
      headers: { authorization: job.token, 'content-type': 'video/mp4' },
      body: new Uint8Array(job.bytes),
    });
    if (reply.ok) Object.assign(job, await reply.json());
  }

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? '', service.url);
    const answering =
      pathname === '/xrpc/app.bsky.video.uploadVideo' ? upload(request) : status(searchParams.get('jobId'));
    const [code, body] = await answering.catch((): Answer => [500, {}]);
    response.writeHead(code, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  service.url = `http://${LOOPBACK}:${await listenOnLoopback(server)}`;
  return service;
}
