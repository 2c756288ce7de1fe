import { createServer } from 'node:http';
import { closeServer, LOOPBACK, listenOnLoopback } from './loopback.ts';

type Counts = Partial<Record<`${'like' | 'repost' | 'reply' | 'quote'}Count`, unknown>>;

/** A stand-in for the `getPosts` of Bluesky's AppView, on loopback. It follows the lexicon, and proves nothing of the real one. */
export async function startAppView() {
  const appView = {
    /** By each post's `at://` address. One that is not here is left out of an answer. */
    posts: new Map<string, Counts>(),
    /** The addresses that each request has asked about. */
    asked: [] as string[][],
    /** While it is set, it is the answer to every request. */
    failure: undefined as { status: number; headers?: Record<string, string> } | undefined,
  };
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? '', `http://${LOOPBACK}`);
    const uris = searchParams.getAll('uris');
    appView.asked.push(uris);
    const isValid =
      pathname === '/xrpc/app.bsky.feed.getPosts' &&
      uris.length > 0 &&
      uris.length <= 25 &&
      uris.every((uri) => uri.startsWith('at://did:'));
    const { status, headers } = appView.failure ?? { status: isValid ? 200 : 400 };
    // The order of an answer is not promised.
    const posts = uris
      .flatMap((uri) => (appView.posts.has(uri) ? { uri, ...appView.posts.get(uri) } : []))
      .reverse();
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(JSON.stringify(status === 200 ? { posts } : { error: 'Refused' }));
  });
  const url = `http://${LOOPBACK}:${await listenOnLoopback(server)}`;
  return Object.assign(appView, { url, close: () => closeServer(server) });
}
