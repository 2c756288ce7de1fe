import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';

const reply = (statusCode, body = '', headers = {}) => ({
  response: { statusCode, headers, body: Readable.from([Buffer.from(body)]) },
});
const refusal = (status, code) =>
  reply(status, `<Error><Code>${code}</Code><Message>${code}</Message></Error>`);

function partOf(bytes, range) {
  if (!range) return reply(200, bytes);
  const [from, to] = range.match(/\d+/g).map(Number);
  const part = bytes.subarray(from, to + 1);
  return reply(206, part, { 'content-range': `bytes ${from}-${from + part.length - 1}/${bytes.length}` });
}

/**
 * A stand-in for S3, whose `objects` are keyed `<bucket>/<key>`. `onRequest({ op, input, missing })` sees each
 * request first, and may throw a `serviceError` in its place.
 */
export function openS3(buckets, { onRequest = () => {} } = {}) {
  const objects = new Map();

  async function handle({ method, path, headers, body, bytes: sent = body }) {
    // The SDK puts the bucket in the path when the endpoint is an IP address.
    const [, Bucket, Key] = path.split('/');
    const id = `${Bucket}/${Key}`;
    const op = { GET: 'GetObject', PUT: 'PutObject' }[method];
    try {
      await onRequest({ op, input: { Bucket, Key }, missing: op === 'GetObject' && !objects.has(id) });
    } catch (error) {
      if (!error.statusCode) throw error;
      return refusal(error.statusCode, error.body.__type);
    }
    if (!op || !Key) return refusal(501, 'NotImplemented');
    if (!buckets.includes(Bucket)) return refusal(404, 'NoSuchBucket');
    if (op === 'GetObject')
      return objects.has(id) ? partOf(objects.get(id), headers.range) : refusal(404, 'NoSuchKey');
    const bytes = sent instanceof Readable ? await buffer(sent) : sent;
    const claimed = headers['x-amz-checksum-sha256'];
    if (claimed && claimed !== createHash('sha256').update(bytes).digest('base64'))
      return refusal(400, 'BadDigest');
    objects.set(id, bytes);
    return reply(200);
  }
  return { requestHandler: { handle }, objects };
}
