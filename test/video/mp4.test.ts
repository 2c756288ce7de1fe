import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { boxHead, tinyMp4 } from '../../dev/sandbox/mp4.ts';
import { cleanMp4 } from '../../src/media/video/mp4.ts';

/** In pieces of five bytes, so that every box's head is split somewhere. */
async function read(file: Buffer) {
  const pieces = Array.from({ length: Math.ceil(file.length / 5) }, (_, n) =>
    file.subarray(5 * n, 5 * n + 5),
  );
  let movie: unknown;
  const bytes = await buffer(cleanMp4(Readable.from(pieces), (found) => (movie = found)));
  return { bytes, movie };
}

test.each([
  [0, 1920, 1080],
  [90, 1080, 1920],
  [180, 1920, 1080],
  [270, 1080, 1920],
])('a video turned by %i degrees is shown %i by %i', async (degrees, width, height) => {
  const file = tinyMp4({ degrees, seconds: 12.5 });
  expect(await read(file)).toEqual({
    bytes: file,
    movie: { mimeType: 'video/mp4', width, height, seconds: 12.5 },
  });
});

test('where it was taken is blanked, and the frames stay where the index says they are', async () => {
  const place = '+51.5007-000.1246/';
  const file = Buffer.concat([tinyMp4({ place }), boxHead('uuid', place.length), Buffer.from(place)]);
  const { bytes } = await read(file);
  expect([bytes.includes(place), bytes.length, bytes.indexOf('frames')]).toEqual([
    false,
    file.length,
    file.indexOf('frames'),
  ]);
  expect((await read(bytes)).bytes).toEqual(bytes);
});

test('an M4V becomes a plain MP4, and QuickTime is told apart', async () => {
  expect((await read(tinyMp4({ brand: 'M4V ' }))).bytes.toString('latin1', 4, 12)).toBe('ftypisom');
  expect((await read(tinyMp4({ brand: 'qt  ' }))).movie).toMatchObject({ mimeType: 'video/quicktime' });
});

test.each([
  ['', 'it is empty'],
  ['<!DOCTYPE html><html>', 'a web page'],
  ['GIF89a', 'Give it as an image'],
  ['\x1aE\xdf\xa3 webm', 'Export it as MP4'],
  [tinyMp4({ handler: 'soun' }).toString('latin1'), 'no video track'],
])('refusal %# names its cause', async (content, cause) => {
  await expect(read(Buffer.from(content, 'latin1'))).rejects.toThrow(cause);
});

test('a file that is cut short anywhere is refused', async () => {
  const file = tinyMp4();
  for (let length = 8; length < file.length; length += 7)
    await expect(read(file.subarray(0, length))).rejects.toThrow('damaged or cut short');
});
