import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { closeServer, listenOnLoopback } from '../../dev/sandbox/loopback.ts';
import { SideJobs } from '../../src/hosts/local/side-jobs.ts';
import { freshBluesky } from '../support/bluesky.ts';
import { monday } from '../support/posting.ts';
import { openWorld, post } from '../support/world.ts';
import { put } from './stage.ts';

test('an engine that is told to stop does not wait for an upload', async () => {
  const service = createServer((request) => request.resume());
  const videoService = `http://127.0.0.1:${await listenOnLoopback(service)}`;
  onTestFinished(() => closeServer(service));
  const bluesky = await freshBluesky();
  const world = await openWorld('sqlite', { bluesky, destination: { ...bluesky.target, videoService } });
  await world.import([post('a', { video: put(world, 'a.mp4') })]);
  await world.wakeAt(monday('08:00'));

  async function* endless() {
    for (;;) yield Buffer.alloc(1000);
  }
  const blobs = { ...world.runtime.blobs, read: async () => ({ size: 1e15, chunks: endless() }) };
  const [jobs, stop] = [new SideJobs(), new AbortController()];
  world.clock.set(monday('08:31'));
  jobs.startDue({ ...world.runtime, blobs }, stop.signal, () => true);
  const [request] = await once(service, 'request');
  stop.abort();
  await jobs.settled();
  expect(request.complete).toBe(false);
});
