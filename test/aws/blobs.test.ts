import { createHash, randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { S3Client } from '@aws-sdk/client-s3';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { s3Blobs } from '../../src/hosts/aws/blobs.ts';
import { openS3 } from '../support/aws/s3.ts';
import { openAwsCli } from '../support/aws-admin.ts';
import { clientConfig, serviceError } from '../support/dynamo.ts';

const bytes = Uint8Array.from({ length: 256 }, (_, n) => n);
const hash = createHash('sha256').update(bytes).digest('hex');

const open = (bucket, options) =>
  s3Blobs(new S3Client(clientConfig(openS3(['images'], options).requestHandler)), bucket);

test('an image is absent until it is stored, and then comes back byte for byte', async () => {
  const blobs = open('images');
  expect(await blobs.get(hash)).toBeUndefined();
  await blobs.put(hash, bytes);
  expect(await blobs.get(hash)).toEqual(bytes);
});

test('a video goes in as a stream, and comes back in ranges', async () => {
  const blobs = open('images');
  const video = randomBytes(9_000_000);
  const name = createHash('sha256').update(video).digest('hex');
  const streamed = () => ({ size: video.length, chunks: Readable.from([video]) });
  expect(await blobs.read(name)).toBeUndefined();
  await expect(blobs.write(hash, streamed())).rejects.toThrow('BadDigest');
  await blobs.write(name, streamed());
  const { size, chunks } = await blobs.read(name);
  expect([size, video.equals(await buffer(chunks))]).toEqual([video.length, true]);
});

test('bytes are not stored under the hash of others', async () => {
  const blobs = open('images');
  await expect(blobs.put(hash, bytes.subarray(1))).rejects.toThrow(
    'Could not store an image in the bucket images: BadDigest',
  );
  expect(await blobs.get(hash)).toBeUndefined();
});

test('neither a refusal nor a missing bucket passes for a missing image', async () => {
  const onRequest = () => Promise.reject(serviceError('AccessDenied', ''));
  await expect(open('images', { onRequest }).get(hash)).rejects.toThrow('AccessDenied');
  await expect(open('gone').get(hash)).rejects.toThrow(
    'Could not read an image from the bucket gone: NoSuchBucket',
  );
});

test("with --aws, an imported image is copied into the stack's bucket", async () => {
  const { slotline, write, images } = await openAwsCli();
  const create = { width: 6, height: 4, channels: 3, background: 'teal' };
  write('teal.png', await sharp({ create }).png().toBuffer());
  write('posts.jsonl', JSON.stringify({ text: 'Look', images: [{ path: 'teal.png', alt: 'Teal' }] }));
  expect(await slotline('import', 'posts.jsonl', '--aws')).toMatchObject({ code: 0 });
  expect(images.size).toBe(1);
  expect(await sharp([...images.values()][0]).metadata()).toMatchObject({ width: 6, height: 4 });
});
