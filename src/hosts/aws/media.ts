import { S3Client, type S3ClientConfig } from '@aws-sdk/client-s3';
import { attachments } from '../../media/attachments.ts';
import { s3Blobs } from './blobs.ts';
import { clientConfig } from './clients.ts';
import type { OpenMedia } from './runtime.ts';

/** Images and link cards. Importing this brings S3, sharp and the HTML parser into a function's bundle. */
export const s3Media =
  (config: S3ClientConfig = clientConfig()): OpenMedia =>
  ({ ImageBucket }, { network }) => {
    const blobs = s3Blobs(new S3Client(config), ImageBucket);
    return { blobs, attachments: attachments(blobs, () => network.allowHosts) };
  };
