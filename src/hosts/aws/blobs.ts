import { Readable } from 'node:stream';
import { GetObjectCommand, NoSuchKey, PutObjectCommand, type S3Client } from '@aws-sdk/client-s3';
import type { Blobs } from '../../domain/ports.ts';
import { HOUR } from '../../domain/time.ts';
import { failedTo, tolerate } from './outside.ts';

/** A video is read a range at a time. A reader that is slow then keeps no connection idle. */
const RANGE_BYTES = 4 * 2 ** 20;

/** S3 checks this, so a key can never hold other bytes than it names. */
const named = (hash: string) => ({ Key: hash, ChecksumSHA256: Buffer.from(hash, 'hex').toString('base64') });

export function s3Blobs(client: S3Client, Bucket: string): Blobs {
  async function readRange(Key: string, from: number) {
    const Range = `bytes=${from}-${from + RANGE_BYTES - 1}`;
    const { Body, ContentRange = '' } = await client.send(new GetObjectCommand({ Bucket, Key, Range }));
    const bytes = await Body?.transformToByteArray();
    if (!bytes?.length) throw new Error('a part of it is empty.');
    return { bytes, size: Number(ContentRange.split('/')[1] ?? bytes.length) };
  }
  const failedToRead = failedTo(`read a video from the bucket ${Bucket}`);

  async function* fromFirst(Key: string, { bytes, size }: Awaited<ReturnType<typeof readRange>>) {
    yield bytes;
    for (let at = bytes.length; at < size; at += RANGE_BYTES)
      yield (await readRange(Key, at).catch(failedToRead)).bytes;
  }

  return {
    async put(hash, Body) {
      await client
        .send(new PutObjectCommand({ Bucket, ...named(hash), Body }))
        .catch(failedTo(`store an image in the bucket ${Bucket}`));
    },
    get: (hash) =>
      client
        .send(new GetObjectCommand({ Bucket, Key: hash }))
        .then(({ Body }) => Body?.transformToByteArray(), tolerate(NoSuchKey))
        .catch(failedTo(`read an image from the bucket ${Bucket}`)),
    async write(hash, { size, chunks }) {
      // The SDK does not listen for a failure of the body.
      const stop = new AbortController();
      const Body = Readable.from(chunks, { objectMode: false }).on('error', (error) => stop.abort(error));
      const command = new PutObjectCommand({ Bucket, ...named(hash), Body, ContentLength: size });
      await client
        .send(command, { requestTimeout: HOUR, abortSignal: stop.signal })
        .catch((error: unknown) =>
          failedTo(`store a video in the bucket ${Bucket}`)(stop.signal.reason ?? error),
        )
        .finally(() => Body.destroy());
    },
    async read(hash) {
      const first = await readRange(hash, 0).catch(tolerate(NoSuchKey)).catch(failedToRead);
      return first && { size: first.size, chunks: fromFirst(hash, first) };
    },
  };
}
