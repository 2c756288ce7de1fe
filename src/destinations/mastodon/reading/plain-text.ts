import { Parser } from 'htmlparser2';

/**
 * The text of a status, from its HTML. A server may show a link cut short, or behind other words, so with
 * `wholeLinks` each is given as its address.
 */
export function plainText(html: string, { wholeLinks }: { wholeLinks: boolean }): string {
  let text = '';
  let link: { start: number; href: string } | undefined;
  new Parser({
    onopentag(name, { href }) {
      if (name === 'br') text += '\n';
      if (name === 'a' && href) link = { start: text.length, href };
    },
    ontext(words) {
      text += words;
    },
    onclosetag(name) {
      if (name === 'p') text += '\n\n';
      if (name !== 'a' || !link) return;
      if (wholeLinks) text = text.slice(0, link.start) + written(text.slice(link.start), link.href);
      link = undefined;
    },
  }).end(html);
  return text.trim();
}

function written(label: string, href: string): string {
  if (/^[@#]/.test(label)) return label;
  const isAddress = /^https?:\/\//i.test(label) || href.includes(label.replace(/(\.{3}|…)$/, ''));
  return isAddress ? href : `${label} (${href})`;
}
