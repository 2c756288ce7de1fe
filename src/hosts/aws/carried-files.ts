import { AwsClient } from 'aws4fetch';
import { SECOND } from '../../domain/time.ts';
import { defaultProvider } from './role-credentials.ts';
import { NO_BLOBS, type OpenMedia } from './runtime.ts';

const TIMEOUT = 20 * SECOND;

function addressOf(bucket: string, region: string): string {
  const endpoint = process.env.AWS_ENDPOINT_URL_S3 ?? process.env.AWS_ENDPOINT_URL;
  if (endpoint) return `${endpoint.replace(/\/$/, '')}/${bucket}`;
  return `https://${bucket}.s3.${region}.amazonaws.com${region.startsWith('cn-') ? '.cn' : ''}`;
}

/**
 * Lets dispatch read the files that a webhook's delivery holds. It signs a plain GET, because S3's own client would
 * add 350 kB to the one function whose cold start every send waits for.
 */
export const carriedFiles: OpenMedia = ({ ImageBucket }) => ({
  blobs: {
    ...NO_BLOBS,
    put: () => Promise.reject(new Error('This function may only read the bucket.')),
    async get(hash) {
      const region = process.env.AWS_REGION ?? '';
      const s3 = new AwsClient({ ...(await defaultProvider()()), service: 's3', region, retries: 2 });
      const signal = AbortSignal.timeout(TIMEOUT);
      const reply = await s3.fetch(`${addressOf(ImageBucket, region)}/${hash}`, {
        signal,
        redirect: 'manual',
      });
      const bytes = Buffer.from(await reply.arrayBuffer());
      if (reply.ok) return bytes;
      const [, code = reply.status] = /<Code>(\w+)</.exec(bytes.toString()) ?? [];
      if (code === 'NoSuchKey') return undefined;
      throw new Error(`the bucket ${ImageBucket} answered ${code}.`);
    },
  },
});
