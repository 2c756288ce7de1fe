import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { tinyMp4 } from '../../dev/sandbox/mp4.ts';
import { sha256 } from '../../src/domain/checksum.ts';
import { localSecrets } from '../../src/hosts/local/secrets.ts';
import { rowsOfFile } from '../../src/intake/file-rows.ts';
import { exportTo } from '../../src/operations/backup/export.ts';
import { restore } from '../../src/operations/backup/restore.ts';
import { openDatabase } from '../../src/store/engine/sqlite.ts';
import { openCli, TOKYO } from '../support/cli.ts';
import { openSite } from '../support/web.ts';
import { openWorld, post, problemsOf } from '../support/world.ts';
import { openApi } from '../web/client.ts';
import { movingGif, put, VTT } from './stage.ts';

// Nothing here is sent, and nothing listens at this address.
const NOWHERE = 'http://127.0.0.1:1';
const POSTS = {
  destination: { type: 'bluesky', handle: 'me.test', service: NOWHERE, videoService: NOWHERE },
  bluesky: { secrets: localSecrets(openDatabase(':memory:'), {}) },
  settings: { network: { allowHosts: ['127.0.0.1'] } },
};
const SETTINGS = TOKYO.replace('folder, path: out', `bluesky, handle: me.test, service: "${NOWHERE}"`);

test('a video is known by its bytes, whether it comes from a path, an address or an upload', async () => {
  const { world, agent } = await openApi('sqlite', POSTS);
  const file = tinyMp4({ degrees: 270, place: 'home' });
  const url = (await openSite()).page('/a.mp4', (_, response) => response.end(file));
  const uploaded = await (await agent.send('videos', { method: 'POST', body: file })).json();
  const { hash } = uploaded;
  expect(uploaded).toMatchObject({
    mimeType: 'video/mp4',
    width: 1080,
    height: 1920,
    size: file.length,
    seconds: 3,
  });
  expect(sha256(await (await agent.send(`videos/${hash}`)).bytes())).toBe(hash);

  expect(await agent.post('add', { rows: [{ text: 'Today', video: { hash } }] })).toMatchObject({ added: 1 });
  for (const video of [url, put(world, 'a.mp4', file)]) {
    expect(await problemsOf(world.import([{ text: 'Today', video }]))).toMatchObject([
      { check: 'duplicate' },
    ]);
  }
  expect(await world.import([{ text: 'Today', video: put(world, 'another.mp4') }])).toMatchObject({
    added: 1,
  });
});

test('over HTTP, a path, a file that is no video and a body past the limit are each refused', async () => {
  const { world, agent } = await openApi('sqlite', POSTS);
  const { problems } = await agent.post('add', { rows: [{ video: put(world, 'a.mp4') }] });
  expect(problems).toMatchObject([
    { code: 'bad_video', message: expect.stringContaining('only on the command line') },
  ]);
  const statusOf = async (body, headers) =>
    (await agent.send('videos', { method: 'POST', body, headers })).status;
  expect(await statusOf('<html>')).toBe(422);
  expect(await statusOf(tinyMp4(), { 'content-length': '300000001' })).toBe(413);
});

test('a GIF that is uploaded keeps its motion', async () => {
  const { agent } = await openApi('sqlite', POSTS);
  const body = await movingGif();
  const { hash } = await (await agent.send('images', { method: 'POST', body })).json();
  const { items } = await agent.post('add', { rows: [{ images: [{ hash }] }] });
  expect(items[0].storedImages[hash]).toMatchObject({
    mimeType: 'image/png',
    original: hash,
    size: body.length,
  });
});

test('a channel of articles refuses a video without reading it', async () => {
  const world = await openWorld('sqlite');
  expect(await problemsOf(world.import([post('a', { video: 'absent.mp4' })]))).toMatchObject([
    { code: 'not_supported', message: expect.stringContaining('a folder, which does not take "video"') },
  ]);
});

test.each([
  ['a.mp4', tinyMp4({ frames: 'others' })],
  ['a.en.vtt', `${VTT} again`],
])('other bytes in %s are an update, and void an approval', async (name, bytes) => {
  const world = await openWorld('sqlite', { ...POSTS, approval: true });
  const row = post('a', { video: { path: put(world, 'a.mp4'), captions: put(world, 'a.en.vtt', VTT) } });
  await world.import([row]);
  const { item } = await world.approve({ id: 'a' });
  expect(await world.import([row])).toMatchObject({ skipped: 1 });

  put(world, name, bytes);
  expect(await problemsOf(world.import([row]))).toMatchObject([{ code: 'picture_changed' }]);
  const { items } = await world.import([row], { update: true });
  expect(items).toMatchObject([{ approved: false, version: expect.not.stringMatching(item.version) }]);
});

test("a sheet's videos are found in a column of their own, and among its media", async () => {
  const lines = [
    'Text,Media URL,Alt text,Video URL,Subtitles',
    'One,https://a.test/a.MP4?dl=1,A cat,,',
    'Two,,A dog,clips/b.mov,"b.en.vtt, b.de.srt"',
    'Three,a.mp4,,b.mp4,',
  ];
  const { rows, problems } = await rowsOfFile('posts.csv', Buffer.from(lines.join('\n')), {});
  expect(rows.map(({ data }) => data)).toEqual([
    { text: 'One', video: { url: 'https://a.test/a.MP4?dl=1', alt: 'A cat', captions: [] } },
    {
      text: 'Two',
      video: { path: 'clips/b.mov', alt: 'A dog', captions: [{ path: 'b.en.vtt' }, { path: 'b.de.srt' }] },
    },
  ]);
  expect(problems).toMatchObject([{ row: 4, message: expect.stringContaining('2 videos') }]);
});

test('`add` takes a video by flags, and `export` names what it carries', async () => {
  const { json, slotline } = openCli({ 'slotline.yaml': SETTINGS, 'a.mp4': tinyMp4(), 'a.en.vtt': VTT });
  expect(
    (await json('add', '--video', 'a.mp4', '--alt', 'A cat', '--captions', 'a.en.vtt')).items,
  ).toMatchObject([{ video: { path: 'a.mp4', alt: 'A cat', captions: [{ lang: 'en', path: 'a.en.vtt' }] } }]);
  expect((await slotline('export', 'backup.jsonl')).stdout).toContain('0 images, 1 video and 1 file');
});

test('an export carries videos, captions and GIFs, and leaves out a copy that is damaged', async () => {
  const [first, second] = [await openWorld('sqlite', POSTS), await openWorld('sqlite', POSTS)];
  const [long, gif, short] = [tinyMp4({ frames: randomBytes(200_000) }), await movingGif(), tinyMp4()];
  await first.import([
    post('a', { video: { path: put(first, 'a.mp4', long), captions: { lang: 'en', text: VTT } } }),
    post('b', { images: [put(first, 'b.gif', gif)] }),
    post('c', { video: put(first, 'c.mp4', short) }),
  ]);
  writeFileSync(join(first.dir, 'images', sha256(short)), 'rotten');
  const file = join(first.dir, 'backup.jsonl');
  const counts = { items: 3, images: 1, videos: 2, files: 1 };
  expect(await exportTo(first.runtime, { file })).toMatchObject({
    ...counts,
    warnings: [{ code: 'video_lost', itemId: 'c' }],
  });

  expect(await restore(second.runtime, { file, dryRun: true })).toMatchObject(counts);
  expect(await second.runtime.blobs.read(sha256(long))).toBeUndefined();
  expect(await restore(second.runtime, { file })).toMatchObject(counts);
  for (const bytes of [long, gif, Buffer.from(VTT)])
    expect(sha256(await buffer((await second.runtime.blobs.read(sha256(bytes))).chunks))).toBe(sha256(bytes));

  const lines = readFileSync(file, 'utf8').split('\n');
  const part = lines.findIndex((line) => line.startsWith('{"type":"part"'));
  writeFileSync(
    file,
    lines
      .with(part, lines[part + 1])
      .with(part + 1, lines[part])
      .join('\n'),
  );
  expect((await problemsOf(restore(second.runtime, { file })))[0].message).toContain(
    'does not match its hash',
  );
});
