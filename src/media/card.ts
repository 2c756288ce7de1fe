import { setTimeout } from 'node:timers/promises';
import { decodeHTMLStrict } from 'entities/decode';
import { Parser } from 'htmlparser2';
import { splitGraphemes } from 'unicode-segmenter/grapheme';
import type { Card } from '../destinations/attachments.ts';
import { type Fetch, type FetchOptions, fetchUrl } from '../net/guarded-fetch.ts';
import { decodeHtml } from '../sources/decode-html.ts';
import { ACCEPT_PAGE, MAX_PAGE_BYTES } from '../sources/page.ts';

/** A stranger's image must not exhaust a function's memory, so these are small and are shrunk one at a time. */
const THUMB = { bytes: 1_000_000, side: 1200, megapixels: 25 };
let shrinking: Promise<unknown> = Promise.resolve();

const MAX_THUMB_SOURCE_BYTES = 15_000_000;
const MAX_REFRESHES = 3;
/** A refresh to another address within 10 seconds. A slower one is a page that is meant to be read. */
const REFRESH = /^(?:\d|10)(?:\.\d*)? ?[;, ] ?(?:url ?= ?)?['"]?([^'"]+)/i;

const MAX_TITLE = 300;
const MAX_DESCRIPTION = 1000;

type Reach = Pick<FetchOptions, 'allowHosts'> & { timeout: number; fetch?: Fetch };

/** The page and its image share the timeout. An image that cannot be had costs only the thumbnail. */
export async function readCard(url: string, reach: Reach, refreshes = 0): Promise<Card | { cause: string }> {
  const started = performance.now();
  const page = await (reach.fetch ?? fetchUrl)(url, {
    ...reach,
    maxBytes: MAX_PAGE_BYTES,
    accept: ACCEPT_PAGE,
  });
  if (page.kind === 'failed') return { cause: page.cause };
  if (!/html|^$/i.test(page.contentType)) return { cause: 'it is not a web page' };

  const tags = readTags(decodeHtml(page.bytes, page.contentType));
  const first = (...names: string[]) => names.map((name) => tags.get(name)).find(Boolean) ?? '';
  const resolved = (address = '') =>
    address && URL.parse(address, URL.parse(first('<base>'), page.url)?.href ?? page.url)?.href;
  const timeLeft = () => Math.floor(reach.timeout - (performance.now() - started));

  // A page that has a card of its own is more than a signpost.
  const target = !first('og:title', 'twitter:title') && resolved(REFRESH.exec(first('<refresh>'))?.[1]);
  if (target && target !== page.url) {
    if (refreshes === MAX_REFRESHES) return { cause: `it redirects more than ${MAX_REFRESHES} times` };
    return readCard(target, { ...reach, timeout: Math.max(1, timeLeft()) }, refreshes + 1);
  }

  const title = clip(first('og:title', 'twitter:title', '<title>'), MAX_TITLE);
  if (!title) return { cause: 'the page has no title' };
  const description = clip(first('og:description', 'twitter:description', 'description'), MAX_DESCRIPTION);

  const image = first(
    'og:image',
    'og:image:secure_url',
    'og:image:url',
    'twitter:image',
    'twitter:image:src',
  );
  const address = resolved(image);
  const timeout = timeLeft();
  if (!address || timeout <= 0) return { title, description };
  // Shrinking an image cannot be called off, so it is only no longer waited for.
  const tooLate = setTimeout(timeout, undefined, { ref: false });
  const thumb = await Promise.race([readThumb(address, { ...reach, timeout }), tooLate]);
  return { title, description, thumb };
}

async function readThumb(url: string, reach: Reach): Promise<Card['thumb']> {
  const image = await (reach.fetch ?? fetchUrl)(url, {
    ...reach,
    maxBytes: MAX_THUMB_SOURCE_BYTES,
    accept: 'image/*',
  });
  if (image.kind === 'failed') return undefined;
  // The image library is native code, and a card can do without it where it does not load.
  const turn = shrinking
    .then(async () => (await import('./fit-image.ts')).fitImage(image.bytes, THUMB))
    .catch(() => undefined);
  shrinking = turn;
  const fitted = await turn;
  return fitted && 'bytes' in fitted ? fitted : undefined;
}

/** The first value of each meta tag, with the page's `<title>`, `<base>` and `<refresh>` under those names. */
function readTags(html: string): Map<string, string> {
  const tags = new Map<string, string>();
  const keep = (name: string | undefined, value = '') => {
    const text = value.replace(/[\s\p{Cc}]+/gu, ' ').trim();
    if (name && text && !tags.has(name)) tags.set(name, text);
  };
  let text = '';
  // An icon has a title of its own.
  let drawings = 0;
  new Parser({
    onopentag(name, { property, name: label, content, href, 'http-equiv': header }) {
      text = '';
      if (name === 'svg') drawings++;
      if (name === 'base') keep('<base>', href);
      if (name === 'meta' && header?.toLowerCase() === 'refresh') keep('<refresh>', content);
      if (name === 'meta') for (const key of [property, label]) keep(key?.toLowerCase(), content);
    },
    ontext(more) {
      text += more;
    },
    onclosetag(name) {
      if (name === 'svg') drawings--;
      if (name === 'title' && drawings === 0) keep('<title>', text);
    },
  }).end(html);
  return tags;
}

/** At most `max` characters, in whole graphemes. Many sites escape their titles twice, so entities are read again. */
function clip(escaped: string, max: number): string {
  const text = decodeHTMLStrict(escaped.slice(0, 10 * max));
  if ([...text].length <= max) return text;
  let kept = '';
  let room = max - 1;
  for (const grapheme of splitGraphemes(text)) {
    room -= [...grapheme].length;
    if (room < 0) break;
    kept += grapheme;
  }
  return `${kept}…`;
}
