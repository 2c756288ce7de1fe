import { createServer } from 'node:http';
import { escapeUTF8 } from 'entities';
import { checksumOf } from '../../src/domain/checksum.ts';
import type { Fetch } from '../../src/net/guarded-fetch.ts';
import { closeServer, LOOPBACK, listenOnLoopback } from './loopback.ts';

export interface SiteEntry {
  slug: string;
  title: string;
  at?: number;
  /** The date on its own page, if that has one. */
  pageDate?: string;
}

type Headers = Record<string, string | string[] | undefined>;
type Answer = { status: number; headers?: Record<string, string>; body?: string | Uint8Array };

/** A site with an RSS feed of its latest entries, and a page for each. It honours `If-None-Match`. */
export class FeedSite {
  /** The newest first. */
  entries: SiteEntry[] = [];
  /** Where the entries' links point, and what their ids begin with. Changing these moves the site. */
  origin: string;
  idPrefix = 'entry-';
  shown = 20;
  /** Given in place of the feed. */
  instead?: Answer;
  readonly url: string;

  constructor(origin = 'https://feed.example') {
    this.origin = origin;
    this.url = `${origin}/feed.xml`;
  }

  /** Gives the entry's link. */
  publish(entry: SiteEntry): string {
    this.entries.unshift(entry);
    return this.linkOf(entry);
  }

  linkOf = ({ slug }: Pick<SiteEntry, 'slug'>): string => `${this.origin}/posts/${slug}`;

  xml(): string {
    const items = this.entries.slice(0, this.shown).map((entry) => {
      const date = entry.at === undefined ? '' : `<pubDate>${new Date(entry.at).toUTCString()}</pubDate>`;
      const id = `<guid isPermaLink="false">${this.idPrefix}${entry.slug}</guid>`;
      return `<item><title>${escapeUTF8(entry.title)}</title><link>${this.linkOf(entry)}</link>${id}${date}</item>`;
    });
    return `<?xml version="1.0"?><rss version="2.0"><channel><title>A site</title>${items.join('\n')}</channel></rss>`;
  }

  answer(path: string, headers: Headers = {}): Answer {
    if (path !== '/feed.xml') {
      const date = this.entries.find(({ slug }) => path === `/posts/${slug}`)?.pageDate;
      const meta = date ? `<meta property="article:published_time" content="${date}">` : '';
      const body = `<!doctype html><head>${meta}<link rel="alternate" type="application/rss+xml" href="/feed.xml"></head>`;
      return { status: 200, headers: { 'content-type': 'text/html' }, body };
    }
    if (this.instead) return this.instead;
    const body = this.xml();
    const etag = `"${checksumOf(body)}"`;
    return headers['if-none-match'] === etag ? { status: 304 } : { status: 200, headers: { etag }, body };
  }

  /** For `Runtime.fetch`: answers in this process, whatever the host. */
  fetch: Fetch = async (url, options) => {
    const { status, headers = {}, body = '' } = this.answer(new URL(url).pathname, options.headers);
    return status === 200
      ? {
          kind: 'fetched',
          url,
          contentType: headers['content-type'] ?? '',
          bytes: Buffer.from(body),
          headers,
        }
      : { kind: 'failed', cause: `the server answered ${status}`, status, headers };
  };
}

/** The site, served on loopback. `requests` lists each as its path and the status that it got. */
export async function serveFeedSite() {
  const requests: [path: string, status: number][] = [];
  const server = createServer(({ url = '', headers }, response) => {
    const answer = site.answer(url.replace(/\?.*/, ''), headers);
    requests.push([url, answer.status]);
    response.writeHead(answer.status, answer.headers).end(answer.body);
  });
  const site = new FeedSite(`http://${LOOPBACK}:${await listenOnLoopback(server)}`);
  return Object.assign(site, { requests, close: () => closeServer(server) });
}
