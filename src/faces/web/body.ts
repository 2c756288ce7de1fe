import type { Context } from 'hono';
import { Refusal } from './refusal.ts';

/** A client that is cut off while it sends sees a broken pipe and never the refusal, so this much more is let by. */
const DISCARDED_AT_MOST = 100_000_000;

export async function readBytes(c: Context, limit: number, advice: string): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const reader = c.req.raw.body?.getReader();
  while (reader && size <= limit + DISCARDED_AT_MOST) {
    const { done, value } = await reader.read().catch(() => {
      throw new Refusal(400, 'The body was cut short.');
    });
    if (done) break;
    size += value.length;
    if (size <= limit) chunks.push(value);
  }
  if (size <= limit) return Buffer.concat(chunks);
  // Some of the body may be unread, so the connection cannot carry another request.
  c.header('Connection', 'close');
  throw new Refusal(413, `The body is over ${limit / 1e6} MB. ${advice}`);
}

/** For a request that is refused before its body has been read to the end. */
export async function discardRest(c: Context): Promise<void> {
  await readBytes(c, 0, '').catch(() => undefined);
}
