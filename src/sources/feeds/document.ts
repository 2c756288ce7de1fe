import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { Parser } from 'htmlparser2';
import type { FeedEntry } from '../../domain/feeds/feed.ts';
import { type Finding, finding } from '../../domain/problems/finding.ts';
import { salvagedEntries } from './salvage.ts';

/** What is meant to be a feed. One that was saved to a file has only its bytes. */
export interface FeedDocument {
  bytes: Uint8Array;
  url?: string;
  contentType?: string;
}

const FEED_TYPE = /^application\/((rss|atom|rdf)\+xml|feed\+json)\b/i;

/** Its entries, or what is wrong with it. */
export function readDocument({ bytes, url, contentType = '' }: FeedDocument): FeedEntry[] | Finding {
  const declaration = /<\?xml[^>]*>/.exec(Buffer.from(bytes.subarray(0, 200)).toString('latin1'));
  const [, label = ''] = /(?:charset|encoding)=["']?([\w:.-]+)/i.exec(`${contentType} ${declaration}`) ?? [];
  const text = legacyHookDecode(bytes, normalizeEncoding(label) ?? 'utf-8');
  const entries = salvagedEntries(text, url);
  if (entries) return entries;
  if (/<(!doctype html|html|head|body)[\s>]/i.test(text.slice(0, 2000))) return aboutPage(text, url);
  const what = text.trim() ? 'It is not a whole RSS, Atom or JSON feed' : 'It is empty';
  return finding('not_a_feed', `${what}. Check it in a feed reader.`);
}

function aboutPage(html: string, url: string | undefined): Finding {
  const advertised: string[] = [];
  const onopentag = (name: string, { rel = '', type = '', href }: Record<string, string>) => {
    if (name !== 'link' || !href || !/\balternate\b/i.test(rel) || !FEED_TYPE.test(type)) return;
    advertised.push(URL.parse(href, url)?.href ?? encodeURI(href));
  };
  new Parser({ onopentag }).end(html);
  const advice = advertised[0]
    ? `Give the feed that it advertises: ${advertised[0].slice(0, 500)}`
    : 'It advertises none. Look on the site for a link called RSS, Atom or Feed, and give that address.';
  return finding('page_as_feed', `It is a web page, not a feed. ${advice}`);
}
