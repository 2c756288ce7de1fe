import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tinyMp4 } from '../../dev/sandbox/mp4.ts';
import { HOUR, MINUTE } from '../../src/domain/time.ts';
import { settingsSchema } from '../../src/settings/schema.ts';
import { Transaction } from '../../src/store/engine/transaction.ts';
import { hasVideos } from '../../src/store/rows/videos.ts';
import { ALWAYS, monday, noticeKinds, UNAVAILABLE } from '../support/posting.ts';
import { staleAfter } from '../support/stamp.ts';
import { STORES } from '../support/stores.ts';
import { post, problemsOf } from '../support/world.ts';
import { movingGif, openStudio, put, VTT } from './stage.ts';

const NINE = '2027-01-04T09:00:00.000Z';
const codes = ({ warnings }) => warnings.map(({ code }) => code);

/** Queues a video, and a substitute for it. */
async function withReserve(options = {}) {
  const studio = await openStudio(options);
  await studio.world.import([
    post('a', { video: put(studio.world, 'a.mp4') }),
    post('spare', { reserve: true }),
  ]);
  return studio;
}

test('by a plain upload, a video goes upright, with its alt text and captions and without its place', async () => {
  const { world, account, service, posts } = await openStudio({ plain: true });
  const captions = [
    put(world, 'walk.de.srt', '\ufeff1\r\n00:00:01,000 --> 00:00:02,500\r\nHallo, Welt\r\n'),
    { text: VTT },
  ];
  const path = put(world, 'walk.m4v', tinyMp4({ degrees: 90, brand: 'M4V ', place: '+51.5-000.1/' }));
  const row = post('a', { video: { path, alt: 'A walk', captions }, langs: ['en'] });
  const { payload } = await world.preview({ row });
  await world.import([row]);
  rmSync(join(world.dir, path));
  await world.runUntil(monday('09:01'));

  const [{ embed, createdAt }] = await posts();
  expect([createdAt, service.jobs]).toEqual([NINE, []]);
  expect(embed).toMatchObject({
    $type: 'app.bsky.embed.video',
    alt: 'A walk',
    aspectRatio: { width: 1080, height: 1920 },
    captions: [{ lang: 'de' }, { lang: 'en' }],
  });
  expect(payload[0].value.embed).toEqual(embed);
  const sent = await account.blob(embed.video);
  expect([sent.includes('frames'), sent.includes('+51.5')]).toEqual([true, false]);
  expect(await Promise.all(embed.captions.map(async ({ file }) => String(await account.blob(file))))).toEqual(
    ['WEBVTT\n\n1\n00:00:01.000 --> 00:00:02.500\nHallo, Welt\n', VTT],
  );
});

test.each(STORES)(
  'on %s, a video that takes twenty minutes to process goes out on the second',
  async (store) => {
    const { world, account, service, posts } = await openStudio({ store });
    service.takes = 20 * MINUTE;
    const { uri } = await account.post({ text: 'Earlier' });
    const thread = [{ video: put(world, 'b.mov', tinyMp4({ brand: 'qt  ' })), quote: uri }];
    await world.import([post('a', { video: put(world, 'a.mp4'), thread })]);
    await world.wakeAt(monday('08:25'));
    expect(service.jobs).toEqual([]);
    await world.wakeAt(monday('08:31'));
    await world.runUntil(monday('09:01'));

    const [first, second] = (await posts()).slice(-2);
    expect(service.jobs.map(({ type }) => type)).toEqual(['video/mp4', 'video/quicktime']);
    expect([first.embed.video, second.embed.media.video]).toEqual(service.jobs.map(({ blob }) => blob));
    expect([first.createdAt, second.embed.record.record.uri, world.notices]).toEqual([NINE, uri, []]);
    expect(await hasVideos(new Transaction(world.runtime.store), 'posts')).toBe(false);
  },
);

test('an upload that was begun before its channel was renamed is not made again', async () => {
  const { world, service, posts, destination } = await withReserve();
  await world.wakeAt(monday('08:31'));
  const news = { timezone: 'Europe/London', slots: ['09:00'], formerly: 'posts', destination };
  world.runtime = { ...world.runtime, settings: settingsSchema.parse({ channels: { news } }) };
  await world.wakeAt(monday('08:36'));
  const tx = new Transaction(world.runtime.store);
  expect([await hasVideos(tx, 'posts'), await hasVideos(tx, 'news')]).toEqual([false, true]);
  await world.runUntil(monday('09:01'));
  expect([(await posts())[0].createdAt, service.jobs.length]).toEqual([NINE, 1]);
});

test('a video that comes as its slot opens is still on time if it is processed within the lead', async () => {
  const { world, service, posts } = await withReserve({ now: monday('08:58') });
  service.takes = MINUTE;
  await world.runUntil(monday('09:01'));
  expect([(await posts())[0].createdAt, service.jobs.length]).toEqual([NINE, 1]);
});

test('a slot with a long lead uploads no sooner than its video would be kept', async () => {
  const { world, service, posts } = await withReserve({ lead: '2h' });
  await world.runUntil(monday('08:25'));
  expect(service.jobs).toEqual([]);
  await world.runUntil(monday('09:01'));
  expect([(await posts())[0].createdAt, service.jobs.length]).toEqual([NINE, 1]);
});

describe('a video in trouble', () => {
  test('that is refused is reported ahead of its slot, which a substitute fills on time', async () => {
    const { world, service, posts } = await withReserve();
    service.failureCode = 'encoding_failure';
    await world.wakeAt(monday('08:25'));
    const wakeUp = async () => {
      for (const time of ['08:31', '08:36', '08:41']) await world.wakeAt(monday(time));
    };
    expect(await staleAfter(world, wakeUp)).toBe(true);
    expect(world.notices).toMatchObject([
      { kind: 'video_trouble', message: expect.stringContaining('encoding_failure') },
    ]);
    expect((await world.needs()).needs[0]).toMatchObject({ code: 'video_trouble', itemId: 'a' });
    await world.runUntil(monday('09:01'));
    expect(await posts()).toMatchObject([{ text: 'Post spare', createdAt: NINE }]);
    expect([(await world.item('a')).state, service.jobs.length]).toEqual(['held', 1]);

    service.failureCode = undefined;
    await world.release({ id: 'a' });
    await world.runUntil(monday('12:01'));
    expect((await world.outcomes())[1]).toEqual(['published', 'a']);
  });

  test('that is late goes out once it is ready, and somebody is told', async () => {
    const { world, service } = await withReserve({ now: monday('08:58') });
    service.takes = 5 * MINUTE;
    await world.runUntil(monday('09:05'));
    expect([await world.outcomes(), noticeKinds(world)]).toEqual([[['published', 'a']], ['video_trouble']]);
  });

  test('that is never ready makes way for a substitute within the grace', async () => {
    const { world, service } = await withReserve({ grace: '1m' });
    service.takes = HOUR;
    await world.runUntil(monday('09:02'));
    expect(await world.outcomes()).toEqual([['substituted', 'spare']]);
    expect(world.notices.at(-1).message).toContain('Its video was not ready in time');
  });

  test('that the service will not take today is reported after a second try', async () => {
    const { world, service } = await withReserve();
    service.refusal = [401, { jobStatus: { jobId: '', state: '', error: 'unconfirmed_email' } }];
    for (const time of ['08:31', '08:36', '08:41']) await world.wakeAt(monday(time));
    expect(world.notices).toMatchObject([
      { kind: 'video_trouble', message: expect.stringContaining('unconfirmed_email') },
    ]);
    service.refusal = undefined;
    await world.runUntil(monday('09:01'));
    expect(await world.outcomes()).toEqual([['published', 'a']]);
  });

  test("is not blamed for an outage of the account's server", async () => {
    const { world, proxy } = await withReserve({ grace: '10s' });
    proxy.answer('getServiceAuth', UNAVAILABLE, ALWAYS);
    await world.runUntil(monday('09:01'));
    expect([await world.outcomes(), (await world.item('a')).state]).toEqual([
      [['breached', 'destination_down']],
      'queued',
    ]);
  });

  test('whose upload keeps breaking does not sink slot after slot', async () => {
    const { world, proxy } = await withReserve({ plain: true, grace: '1m' });
    proxy.loseRequest('uploadBlob', ALWAYS);
    await world.runUntil(monday('09:02'));
    expect([await world.outcomes(), (await world.item('a')).state]).toEqual([
      [['substituted', 'spare']],
      'held',
    ]);
  });

  test('that the server has swept is uploaded again', async () => {
    const { world, account, service, posts } = await withReserve();
    await world.runUntil(monday('08:59:50'));
    await account.dropUploads();
    await world.runUntil(monday('09:01'));
    expect(await posts()).toMatchObject([{ embed: { video: service.jobs.at(-1).blob } }]);
  });

  test('that is too large for a plain upload is held with the reason', async () => {
    const { world } = await openStudio({ plain: true, maxSubstitutes: 0 });
    await world.import([post('a', { video: put(world, 'a.mp4', tinyMp4({ frames: Buffer.alloc(5.3e6) })) })]);
    await world.runUntil(monday('09:01'));
    expect(await world.item('a')).toMatchObject({
      state: 'held',
      reason: expect.stringMatching(/413.*videoService/),
    });
  });
});

describe('an animated GIF', () => {
  test('moves where the service converts it, and is then no cause for a warning', async () => {
    const { world, service, posts } = await openStudio();
    const gif = put(world, 'wave.gif', await movingGif());
    expect(codes(await world.import([post('a', { images: [{ path: gif, alt: 'A wave' }] })]))).toEqual([]);
    expect(codes(await world.import([post('b', { images: [gif, gif] })]))).toEqual(['still_image']);
    await world.runUntil(monday('09:01'));
    expect(await posts()).toMatchObject([
      {
        createdAt: NINE,
        embed: { presentation: 'gif', alt: 'A wave', aspectRatio: { width: 6, height: 4 } },
      },
    ]);
    expect(service.jobs).toMatchObject([{ type: 'image/gif' }]);
  });

  test('goes as a still if the service refuses it', async () => {
    const { world, service, posts } = await openStudio();
    service.failureCode = 'validation_failure';
    await world.import([post('a', { images: [put(world, 'wave.gif', await movingGif())] })]);
    await world.runUntil(monday('09:01'));
    expect(await posts()).toMatchObject([{ createdAt: NINE, embed: { $type: 'app.bsky.embed.images' } }]);
    expect(JSON.stringify(await world.events(NINE))).toContain('Its GIF goes as a still');
  });
});

test('what Bluesky would refuse is refused at intake', async () => {
  const { world } = await openStudio({ plain: true });
  const video = put(world, 'a.mp4');
  const rows = [
    { video: put(world, 'long.mp4', tinyMp4({ seconds: 601 })) },
    { video: put(world, 'a.mov', tinyMp4({ brand: 'qt  ' })) },
    { video, images: [put(world, 'a.gif', await movingGif())] },
    { video, card: 'https://example.com/' },
    { video: { path: video, captions: put(world, 'a.vtt', VTT) } },
    { video: { path: video, captions: put(world, 'a.en.vtt', 'Hello') } },
    { video: 'absent.mp4' },
  ];
  const problems = await problemsOf(world.import(rows.map((row, index) => post(`p${index}`, row))));
  expect(problems.sort((a, b) => a.row - b.row).map(({ message }) => message)).toEqual(
    [
      'runs for 10:01, and Bluesky takes 10:00',
      'Export it as MP4',
      'both a video and images',
      'both a video and a card',
      'no stated language',
      'neither WebVTT nor SRT',
      'there is no file',
    ].map((words) => expect.stringContaining(words)),
  );
});
