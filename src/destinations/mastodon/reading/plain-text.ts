import { decodeXML } from 'entities/decode';

// A server writes this HTML itself, with a few tags and every other `<` escaped. So it needs no parser, which would
// weigh on the cold start of the function that sends.

const LINK = /<a\s[^<>]*?\bhref="([^"]*)"[^<>]*>(.*?)<\/a>/gs;

const withoutTags = (html: string): string => html.replace(/<[^<>]*>/g, '');

/**
 * The text of a status. A server may show a link cut short, or behind other words, so with `wholeLinks` each is given
 * as its address.
 */
export function plainText(html: string, { wholeLinks }: { wholeLinks: boolean }): string {
  const linked = wholeLinks
    ? html.replace(LINK, (_, href: string, label: string) => written(withoutTags(label), href))
    : html;
  const lines = linked.replace(/<(br|li)\b[^<>]*>/g, '\n').replaceAll('</p>', '\n\n');
  return decodeXML(withoutTags(lines).replaceAll('&nbsp;', '\u00a0')).trim();
}

function written(label: string, href: string): string {
  if (/^[@#]/.test(label)) return label;
  const isAddress = /^https?:\/\//i.test(label) || href.includes(label.replace(/(\.{3}|…)$/, ''));
  return isAddress ? href : `${label} (${href})`;
}
