import { Hono } from 'hono';
import { type APIGatewayProxyResult, handle, type LambdaEvent } from 'hono/aws-lambda';
import { compress } from 'hono/compress';

/** A function URL's events have the shape of API Gateway's version 2. */
export type UrlEvent = Extract<LambdaEvent, { rawPath: string }>;

export interface WebApp {
  fetch(request: Request): Response | Promise<Response>;
}

/** Lambda's limit on a result, as JSON. Past it the caller would get a bare 502. */
const MAX_RESULT_BYTES = 6 * 1024 * 1024;

export async function answerEvent(app: WebApp, event: UrlEvent): Promise<APIGatewayProxyResult> {
  // A function URL compresses nothing itself, and the limit counts the bytes as they are sent.
  const compressing = new Hono().use(compress()).mount('/', (request) => app.fetch(request));
  const result: APIGatewayProxyResult = await handle(compressing)(event);
  return Buffer.byteLength(JSON.stringify(result)) > MAX_RESULT_BYTES ? tooLarge(result) : result;
}

/** It keeps the status of a refusal, and says of a success that it was one, lest a write be thought to have failed. */
function tooLarge({ statusCode }: APIGatewayProxyResult): APIGatewayProxyResult {
  const succeeded = statusCode < 400;
  const message =
    `The request ${succeeded ? 'succeeded' : 'was refused'}, but its answer is over Lambda's 6 MB. ` +
    'Accept gzip, read a page at a time with "limit", or send fewer rows.';
  return {
    statusCode: succeeded ? 502 : statusCode,
    headers: { 'content-type': 'application/json', 'cache-control': 'no-store' },
    body: JSON.stringify({
      ok: false,
      problems: [{ code: 'answer_too_large', check: 'answer-too-large', message }],
    }),
    isBase64Encoded: false,
  };
}
