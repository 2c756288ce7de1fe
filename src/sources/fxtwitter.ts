import * as z from 'zod';
import type { Dating } from '../domain/items/source.ts';
import { MINUTE, rfc3339, SECOND } from '../domain/time.ts';
import { askService } from './service.ts';

const HOSTS = /^((www|mobile|m)\.)?(x|twitter|fxtwitter|fixupx|vxtwitter)\.com$/;

/** From November 2010, an id's upper bits count milliseconds from here. Before that, ids were serial numbers. */
const ID_EPOCH = 1_288_834_974_657;
const LAST_SERIAL_ID = 30_000_000_000n;

const answerSchema = z.object({ tweet: z.object({ created_timestamp: z.uint32() }) });

/** The id in the address of a post on X. The host counts, or any page could borrow a new post's date. */
export function postId(url: string): string | undefined {
  const parsed = URL.parse(url);
  if (!parsed || !HOSTS.test(parsed.hostname)) return undefined;
  return /^\/(?:\w+|i\/web)\/status(?:es)?\/(\d{1,20})(?:\/|$)/.exec(parsed.pathname)?.[1];
}

/** A post's own time. Its id alone is not enough, since anyone can make one up. */
export async function datePost(service: string, url: string): Promise<Dating> {
  const id = postId(url);
  if (!id) {
    const cause =
      'The evidence "fxtwitter" needs the address of a post, such as https://x.com/name/status/123.';
    return { kind: 'unverified', cause };
  }
  const { tweet } = await askService('FxTwitter', `${service}/status/${id}`, answerSchema, {
    401: 'The post is private, so neither its date nor the post itself can be seen.',
  });
  const at = tweet.created_timestamp * SECOND;
  const byId = Number(BigInt(id) >> 22n) + ID_EPOCH;
  const agree = BigInt(id) <= LAST_SERIAL_ID ? at <= byId : Math.abs(at - byId) <= MINUTE;
  if (agree) return { kind: 'dated', at, dayOnly: false, how: "The post's own time, from FxTwitter." };
  const cause = `FxTwitter dates the post ${rfc3339(at)}, but its id says ${rfc3339(byId)}. If it is a repost, link to the original.`;
  return { kind: 'unverified', cause };
}
