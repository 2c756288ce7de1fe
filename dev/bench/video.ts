import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createReadStream, createWriteStream, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { MINUTE } from '../../src/domain/time.ts';
import { openVideoFile } from '../../src/media/image-file.ts';
import { request } from '../../src/net/http.ts';
import { closeServer, freePort, LOOPBACK, listenOnLoopback } from '../sandbox/loopback.ts';
import { boxHead, tinyMp4 } from '../sandbox/mp4.ts';
import { startPds } from '../sandbox/pds.ts';
import { startVideoService } from '../sandbox/video-service.ts';
import { commandIn, PROBED, peakMegabytes, tempFolder } from './command.ts';

const MEGABYTES = 250;

function* largeMp4() {
  yield* [tinyMp4(), boxHead('mdat', MEGABYTES * 1e6)];
  for (let count = 0; count < MEGABYTES; count++) yield randomBytes(1e6);
}

async function measure(what: string, running: Promise<{ stderr: string }>): Promise<void> {
  const start = performance.now();
  const { stderr } = await running;
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  console.log(`${what.padEnd(36)}${seconds.padStart(6)} s${String(peakMegabytes(stderr)).padStart(6)} MB`);
}

/** The time and the peak memory of each process that handles a video of 250 MB. */
export async function run(): Promise<void> {
  const path = join(tempFolder(), 'large.mp4');
  await pipeline(largeMp4(), createWriteStream(path));
  const site = createServer((_, response) => createReadStream(path).pipe(response));
  const url = `http://${LOOPBACK}:${await listenOnLoopback(site)}/large.mp4`;
  const pds = await startPds({ blobUploadLimit: 300e6 });
  const service = await startVideoService(pds.service);
  const { handle, password, posts } = await pds.createAccount();

  function folder(videoService: string | false = false) {
    const destination = { type: 'bluesky', handle, service: pds.service, videoService };
    const settings = {
      channels: { posts: { timezone: 'UTC', slots: ['09:00'], destination } },
      network: { allowHosts: [LOOPBACK] },
    };
    return commandIn(
      { 'slotline.yaml': JSON.stringify(settings) },
      { ...PROBED, BLUESKY_PASSWORD: password },
    );
  }

  try {
    const first = folder();
    await measure('add, from a path', first('add', 'From a path', '--video', path));
    await measure('add, from a URL', folder()('add', 'From a URL', '--video', url));
    await measure('POST /api/videos', upload(folder(), path));
    await measure('export', first('export', 'backup.jsonl'));
    await measure('restore', folder()('restore', join(first.cwd, 'backup.jsonl')));
    const postNow = (text: string) => ['post-now', text, '--session', 'bench', '--video', path];
    await measure('post-now, by a plain upload', folder()(...postNow('Plainly')));
    await measure('post-now, through the video service', folder(service.url)(...postNow('By the service')));

    const sizes = (await posts()).map(({ value: { embed } }) =>
      embed && 'video' in embed ? embed.video.size : 0,
    );
    assert.equal(
      sizes.filter((size) => size >= statSync(path).size).length,
      2,
      'The PDS lacks a whole video.',
    );
  } finally {
    await Promise.all([closeServer(site), service.close(), pds.close()]);
  }
}

async function upload(slotline: ReturnType<typeof commandIn>, path: string) {
  const { token } = JSON.parse(
    (await slotline('token', 'create', 'bench', '--scope', 'write', '--json')).stdout,
  );
  const port = await freePort();
  const serving = slotline('console', '--port', String(port));
  assert(serving.child.stdout);
  await once(serving.child.stdout, 'data');
  const reply = await request({
    url: new URL(`http://${LOOPBACK}:${port}/api/videos`),
    method: 'POST',
    headers: { authorization: `Bearer ${token}` },
    body: await openVideoFile(path),
    timeout: MINUTE,
  });
  serving.child.kill();
  assert('status' in reply && reply.status === 200, `The upload failed: ${JSON.stringify(reply)}`);
  return serving;
}
