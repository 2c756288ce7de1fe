import { expect, test } from 'vitest';
import { tinyMp4 } from '../../dev/sandbox/mp4.ts';
import { loseReply, openStage, reply, standIn } from '../mastodon/stage.ts';
import { post, problemsOf } from '../support/world.ts';
import { movingGif, put, VTT } from './stage.ts';

test('a video and a GIF are uploaded once, waited for, and found again after a lost reply', async () => {
  const server = await standIn('4.6');
  server.state.processing = 1;
  const { world, wire, at, own, statuses } = await openStage(server);
  const file = tinyMp4();
  const video = { path: put(world, 'a.mp4', file), alt: 'Ein Café\nam Meer', captions: { text: VTT } };
  const thread = [{ text: own('Two'), images: [put(world, 'b.gif', await movingGif())] }];
  const { warnings } = await world.import([post('a', { text: own('One'), video, thread })]);
  expect(warnings).toMatchObject([{ code: 'field_ignored', message: expect.stringContaining('captions') }]);
  wire.atPost[1] = loseReply;
  await world.runUntil(at(5));

  expect(await world.outcomes()).toEqual([['published', 'a']]);
  expect((await statuses()).map(({ media_attachments }) => media_attachments.length)).toEqual([1, 1]);
  expect([...server.state.media.values()]).toMatchObject([
    { type: 'video/mp4', size: file.length, description: video.alt },
    { type: 'image/gif' },
  ]);
});

test("the server's limits hold at intake, and a video that it cannot process is held", async () => {
  const server = await standIn('4.6');
  server.state.processing = 1;
  const { world, wire, at } = await openStage(server);
  const huge = put(world, 'huge.mp4', tinyMp4({ width: 7680, height: 4320 }));
  expect(await problemsOf(world.import([post('a', { video: huge })]))).toMatchObject([
    { code: 'video_too_large' },
  ]);

  await world.import([post('a', { video: put(world, 'a.mp4') }), post('spare', { reserve: true })]);
  wire.fault = (_, { url }) =>
    url.pathname.includes('v1/media') ? reply(422, { error: 'Error processing thumbnail' }) : undefined;
  await world.runUntil(at(1));
  expect(await world.outcomes()).toEqual([['substituted', 'spare']]);
  expect(await world.item('a')).toMatchObject({
    state: 'held',
    reason: expect.stringContaining('Error processing'),
  });
});
