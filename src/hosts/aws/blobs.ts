import { GetObjectCommand, NoSuchKey, PutObjectCommand, type S3Client } from '@aws-sdk/client-s3';
import type { Blobs } from '../../domain/ports.ts';
import { failedTo, tolerate } from './outside.ts';

export const s3Blobs = (client: S3Client, Bucket: string): Blobs => ({
  async put(hash, bytes) {
    // S3 checks this, so a key can never hold other bytes than it names.
    const ChecksumSHA256 = Buffer.from(hash, 'hex').toString('base64');
    await client
      .send(new PutObjectCommand({ Bucket, Key: hash, Body: bytes, ChecksumSHA256 }))
      .catch(failedTo(`store an image in the bucket ${Bucket}`));
  },
  get: (hash) =>
    client
      .send(new GetObjectCommand({ Bucket, Key: hash }))
      .then(({ Body }) => Body?.transformToByteArray(), tolerate(NoSuchKey))
      .catch(failedTo(`read an image from the bucket ${Bucket}`)),
});
