import { request } from './http.ts';

const ANSWERS_KEPT = 20;

/** The last answer from each path that gave an ETag. */
const kept = new Map<string, { etag: string; data: unknown }>();

/** Answers about one channel share an ETag, so one request asks for all that are being refreshed together. */
const asking = new Map<string, Promise<Response>>();

/** How often an answer has gained, changed or lost its ETag. */
export let changesSeen = 0;

/** The answer to a GET. If the server says that nothing has changed, it is the last one again. */
export async function readJson<T>(path: string): Promise<T> {
  const last = kept.get(path);
  const shared = last && asking.get(last.etag);
  if (shared && (await shared).status === 304) return last.data as T;
  const asked = request(path, undefined, last?.etag);
  if (last) asking.set(last.etag, asked);
  const response = await asked.finally(() => asking.delete(last?.etag ?? ''));
  if (last && response.status === 304) return last.data as T;
  const data: T = await response.json();
  const etag = response.headers.get('etag');
  // There is no tag while a slot is under way, so its end shows as a tag that comes back.
  if (last || etag) changesSeen++;
  kept.delete(path);
  if (etag) kept.set(path, { etag, data });
  for (const old of [...kept.keys()].slice(0, -ANSWERS_KEPT)) kept.delete(old);
  return data;
}
