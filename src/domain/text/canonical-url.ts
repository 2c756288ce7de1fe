import normalizeUrl from 'normalize-url';

const TRACKING = [
  /^(utm|mc|pk|hsa)_/i,
  /^(fb|g|d|ms|tw|y)clid$/i,
  /^(ref|ref_src|igsh(id)?|si|_hs(enc|mi))$/i,
];

export const isWebUrl = (text: string): boolean => /^https?:\/\/\S+$/i.test(text) && URL.canParse(text);

/** One spelling for the addresses of one page. It is for comparing, never for fetching or publishing. */
export function canonicalUrl(url: string): string {
  if (!isWebUrl(url)) return url.trim().toLowerCase();
  const [, post] = /^https?:\/\/(?:\w+\.)?(?:twitter|x)\.com\/.*\bstatus\/(\d+)/i.exec(url) ?? [];
  if (post) return `x.com/status/${post}`;
  return normalizeUrl(url, {
    stripProtocol: true,
    // In a single-page site the fragment is the page.
    stripHash: !/#[!/]/.test(url),
    removeQueryParameters: TRACKING,
  });
}

/** Normalising is slow, and a post's link is asked about twice in a row. */
let last = { url: '', canonical: '' };

/** The same for a part of a page, such as one entry of a changelog. A fragment that tracks or highlights is no part. */
export function canonicalSource(url: string): string {
  if (url === last.url) return last.canonical;
  const [, part = ''] = (isWebUrl(url) && /^[^#]*(#[^!/.:=][^=]*?)(?::~:.*)?$/.exec(url)) || [];
  last = { url, canonical: canonicalUrl(url) + part };
  return last.canonical;
}
