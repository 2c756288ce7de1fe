import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { instant } from './clock.ts';

/** A server on loopback, for the length of one test. `requests` lists what it was asked. */
async function serve(handle) {
  const requests = [];
  const server = createServer((request, response) => {
    const url = new URL(request.url, origin);
    requests.push({ url, headers: request.headers });
    handle(url, request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  const close = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  onTestFinished(close);
  return { origin, requests, close };
}

const sendJson = (response, status, body) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));

/** An article's HTML. With no `publishedAt` it has no date at all. */
export const article = (publishedAt) => `<!doctype html><html><head><title>An article</title>
${publishedAt ? `<meta property="article:published_time" content="${publishedAt}">` : ''}
</head><body><article><h1>An article</h1><p>Something happened, and here is how.</p></article></body></html>`;

export const redirectTo = (location) => (_, response) => response.writeHead(302, { location }).end();

/** `site.page(path, content)` serves HTML, or a request handler, and returns its URL. */
export async function openSite() {
  const pages = new Map();
  const server = await serve(({ pathname }, request, response) => {
    const page = pages.get(pathname);
    if (typeof page === 'function') return page(request, response);
    response.writeHead(page ? 200 : 404, { 'content-type': 'text/html' }).end(page);
  });
  const page = (path, content) => {
    pages.set(encodeURI(path), content);
    return server.origin + path;
  };
  return { ...server, page };
}

const COMPARISONS = {
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
};
const MAX_HITS = 1000;
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/**
 * A stand-in for Algolia's search of Hacker News: newest first, at most 1,000 hits a query, and 400 for a filter
 * on anything but the time. Set `outage` to a status to have it fail, or `findsUrls` to false to have it miss.
 */
export async function openAlgolia() {
  const stories = [];
  const comments = [];
  const server = await serve(({ pathname, searchParams }, _, response) => {
    if (algolia.outage) return sendJson(response, algolia.outage, { message: 'Unavailable' });
    if (pathname === '/api/v1/search_by_date') return search(Object.fromEntries(searchParams), response);
    const story = [...stories, ...comments].find(({ objectID }) => pathname === `/api/v1/items/${objectID}`);
    sendJson(response, story ? 200 : 404, story ?? { error: 'Not Found' });
  });

  function search(parameters, response) {
    const {
      query = '',
      numericFilters,
      restrictSearchableAttributes: only,
      page = 0,
      hitsPerPage = 20,
    } = parameters;
    const filters = (numericFilters?.split(',') ?? []).map((text) =>
      /^created_at_i([<>]=?)(\d+)$/.exec(text),
    );
    if (filters.includes(null)) return sendJson(response, 400, { message: 'Invalid numeric filter' });
    const matches = (story) => {
      const words = wordsOf(`${only === 'url' ? '' : story.title} ${story.url ?? ''}`);
      return wordsOf(query).every((word) => words.includes(word));
    };
    const found = stories
      .filter((story) => (only !== 'url' || algolia.findsUrls) && matches(story))
      .filter((story) =>
        filters.every(([, sign, limit]) => COMPARISONS[sign](story.created_at_i, Number(limit))),
      )
      .sort((a, b) => b.created_at_i - a.created_at_i);
    const reachable = found.slice(0, MAX_HITS);
    sendJson(response, 200, {
      hits: reachable.slice(page * hitsPerPage, (Number(page) + 1) * hitsPerPage),
      nbHits: found.length,
      nbPages: Math.ceil(reachable.length / hitsPerPage),
    });
  }

  const algolia = {
    ...server,
    outage: undefined,
    findsUrls: true,
    /** Returns the comment's own address. */
    comment(discussion, at) {
      const story = Number(new URL(discussion).searchParams.get('id'));
      const objectID = String(9000 + comments.length);
      comments.push({
        objectID,
        url: null,
        story_id: story,
        parent_id: story,
        created_at_i: instant(at) / 1000,
      });
      return `https://news.ycombinator.com/item?id=${objectID}`;
    },
    /** Returns the address of the story's discussion. */
    submit({ title = 'An AI story', url = null, points = 1, at }) {
      const objectID = String(stories.length + 1);
      stories.push({ objectID, title, url, points, created_at_i: Math.floor(instant(at) / 1000) });
      return `https://news.ycombinator.com/item?id=${objectID}`;
    },
  };
  return algolia;
}

/** A stand-in for FxTwitter, which turns away a request with no User-Agent. */
async function openFxTwitter() {
  const posts = new Map();
  const server = await serve(({ pathname }, request, response) => {
    const tweet = posts.get(pathname);
    const code = fxtwitter.outage ?? (request.headers['user-agent'] ? (tweet ? 200 : 404) : 401);
    sendJson(response, code, { code, tweet: code === 200 ? tweet : null });
  });
  const fxtwitter = {
    ...server,
    outage: undefined,
    /** Returns the post's address. Unless given, its id encodes its time. */
    post(at, id = String((BigInt(instant(at)) - 1288834974657n) << 22n)) {
      posts.set(`/status/${id}`, { id, created_timestamp: Math.floor(instant(at) / 1000) });
      return `https://x.com/someone/status/${id}`;
    },
  };
  return fxtwitter;
}

/** All three, with the `settings` that lead to them. */
export async function openWeb() {
  const [site, algolia, fxtwitter] = await Promise.all([openSite(), openAlgolia(), openFxTwitter()]);
  const settings = {
    network: { allowHosts: ['127.0.0.1'] },
    services: { hnAlgolia: algolia.origin, fxtwitter: fxtwitter.origin },
  };
  return { site, algolia, fxtwitter, settings };
}
