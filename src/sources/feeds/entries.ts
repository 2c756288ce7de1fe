import { type AtomFeed, type JsonFeed, parseFeed, type RdfFeed, type RssFeed } from 'feedsmith';
import type { FeedEntry } from '../../domain/feeds/feed.ts';
import { isWebUrl } from '../../domain/text/canonical-url.ts';
import { findLinks } from '../../domain/text/links.ts';
import { entryDate } from './date.ts';
import { plainText, textOfHtml, textOfTitle } from './text.ts';

/** The longest address that an item's source may have. */
const LONGEST_LINK = 2000;

/** An entry in one shape for every format, with its link and its dates still as they were written. */
interface Written extends Pick<FeedEntry, 'id' | 'title' | 'summary'> {
  link?: string;
  base?: string;
  tags: (string | undefined)[];
  published?: string;
  updated?: string;
}

/** The entries of an RSS, RDF, Atom or JSON feed, in its own order. It throws if the text is none of those. */
export function entriesOf(text: string, url?: string): FeedEntry[] {
  const { home, base, entries } = written(text);
  // A saved feed has no address of its own, so its site's stands in.
  // The query is dropped, or a link such as "#12" would publish a private feed's password.
  const feedBase = resolved(base, (url ?? home)?.replace(/\?.*/, ''));
  const idCounts = new Map<string | undefined, number>();
  for (const { id } of entries) idCounts.set(id, (idCounts.get(id) ?? 0) + 1);
  return entries.map(({ id, link, base, title, summary, tags, published, updated }) => {
    const [first, last] = [entryDate(published), entryDate(updated)];
    return {
      // An id that two entries share would hide the next one that has it.
      id: idCounts.get(id) === 1 ? id : undefined,
      link: link && postable(resolved(link, resolved(base, feedBase))),
      title,
      summary,
      tags: tags.map((tag) => textOfTitle(tag)).filter(Boolean),
      at: first ?? last,
      isRevision: first === undefined && last !== undefined ? true : undefined,
    };
  });
}

function written(text: string): { home?: string; base?: string; entries: Written[] } {
  const { format, feed } = parseFeed(text);
  switch (format) {
    case 'atom':
      return { home: pageIn(feed.links), base: feed.xml?.base, entries: feed.entries?.map(fromAtom) ?? [] };
    case 'json':
      return { home: feed.feed_url ?? feed.home_page_url, entries: feed.items?.map(fromJson) ?? [] };
    default:
      return { home: feed.link, base: feed.xml?.base, entries: feed.items?.map(fromRss) ?? [] };
  }
}

function fromRss(item: RssFeed.Item<string> & RdfFeed.Item<string>): Written {
  const { guid, dc, atom } = item;
  const permalink = guid?.isPermaLink !== false && isWebUrl(guid?.value ?? '') ? guid?.value : undefined;
  return {
    id: guid?.value ?? item.rdf?.about,
    link: item.feedburner?.origLink ?? item.link ?? pageIn(atom?.links) ?? permalink,
    base: item.xml?.base,
    title: textOfTitle(item.title ?? dc?.titles?.[0]),
    summary: textOfHtml(item.description ?? item.content?.encoded),
    tags: item.categories?.map(({ name }) => name) ?? dc?.subjects ?? [],
    published: item.pubDate ?? dc?.dates?.[0] ?? atom?.published,
    updated: atom?.updated,
  };
}

const fromAtom = (entry: AtomFeed.Entry<string>): Written => ({
  id: entry.id,
  link: entry.feedburner?.origLink ?? pageIn(entry.links),
  base: entry.xml?.base,
  title: atomText(entry.title),
  summary: atomText(entry.summary ?? entry.content),
  tags: entry.categories?.map(({ label, term }) => label ?? term) ?? [],
  published: entry.published,
  updated: entry.updated,
});

const fromJson = (item: JsonFeed.Item<string>): Written => ({
  id: item.id,
  link: item.url ?? item.external_url,
  title: plainText(item.title),
  summary: plainText(item.summary ?? item.content_text) || textOfHtml(item.content_html),
  tags: item.tags ?? [],
  published: item.date_published,
  updated: item.date_modified,
});

const atomText = ({ value, type = '' }: AtomFeed.Content = {}): string =>
  type.includes('html') ? textOfHtml(value) : plainText(value);

function pageIn(links: AtomFeed.Link<string>[] = []): string | undefined {
  const pages = links.filter(({ rel = 'alternate' }) => rel === 'alternate');
  return (pages.find(({ type = 'html' }) => type.includes('html')) ?? pages[0])?.href;
}

const resolved = (address: string | undefined, base: string | undefined): string | undefined =>
  address === undefined ? base : (URL.parse(address, base) ?? URL.parse(address))?.href;

/** The address in a spelling that a post takes whole. A full stop at its end would be read as the sentence's. */
function postable(url = ''): string | undefined {
  if (!isWebUrl(url) || url.length > LONGEST_LINK) return undefined;
  const escaped = url.replace(
    /[()[\]{}'|*]|[.,;:!?]$/g,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  return [url, url.replace(/[?#]$/, ''), escaped].find((each) => findLinks(each)[0]?.url === each);
}
