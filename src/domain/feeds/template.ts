import { splitGraphemes } from 'unicode-segmenter/grapheme';
import type { DestinationRules } from '../schedule/destination-rules.ts';
import type { FeedEntry } from './feed.ts';

export const DEFAULT_TEMPLATE = '{title} {link}';
export const PLACEHOLDERS = ['title', 'link', 'summary', 'tags'];
export const PLACEHOLDER = /\{(\w+)\}/g;

const MOST_TAGS = 5;
/** It has no width, and parts what would otherwise be read as one mark. */
const WORD_JOINER = '\u2060';

type Values = Record<'title' | 'link' | 'summary' | 'tags', string>;

/** An entry's post. To fit the destination it loses its summary, then its tags, then the end of its title. */
export function postFor(
  entry: FeedEntry & { link: string },
  template: string,
  rules: DestinationRules,
): string {
  const { title, summary, link } = entry;
  // A note on a microblog has no title, and is all summary.
  const isNote = !title && template.includes('{title}');
  const values: Values = {
    title: isNote ? summary : title,
    summary: isNote || summary === title ? '' : summary,
    tags: hashtags(entry.tags),
    link,
  };
  const text = (changes?: Partial<Values>) => fill(template, { ...values, ...changes }, rules);
  const fits = (changes?: Partial<Values>) => {
    const size = rules.limits.text?.measure(text(changes));
    return !size || size.used <= size.limit;
  };
  if (!fits()) values.summary = clipped(values.summary, (summary) => fits({ summary }));
  while (values.tags && !fits()) values.tags = values.tags.replace(/ ?\S+$/, '');
  if (!fits()) values.title = clipped(values.title, (title) => fits({ title }));
  return text();
}

/** In one pass, so that an entry which says "{link}" is left saying that. */
function fill(template: string, { title, summary, ...rest }: Values, rules: DestinationRules): string {
  const values: Record<string, string> = {
    title: inert(title, rules),
    summary: inert(summary, rules),
    ...rest,
  };
  return template
    .replace(PLACEHOLDER, (_, name: string) => values[name] ?? '')
    .replace(/ {2,}/g, ' ')
    .replace(/ ?\n ?/g, '\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

/** A stranger's words must mention nobody in a post, and be neither markup nor a template's code on a site. */
const inert = (text: string, { publishes }: DestinationRules): string =>
  publishes === 'posts'
    ? text.replace(/(?<![\w/])@(?=\w)/g, `@${WORD_JOINER}`)
    : text
        .replace(/\\(?=[\\<(])|<(?=[a-z/!?])|(?<=\])\(/gi, '\\$&')
        .replace(/\{(?=[{%])/g, `{${WORD_JOINER}`);

function hashtags(tags: string[]): string {
  const joined = (tag: string) =>
    (tag.match(/[\p{L}\p{N}\p{M}_]+/gu) ?? [])
      .map((word, _, words) =>
        words.length > 1 ? word.replace(/^./u, (first) => first.toUpperCase()) : word,
      )
      .join('');
  const usable = new Set(tags.map(joined).filter((tag) => /\p{L}/u.test(tag)));
  return [...usable]
    .slice(0, MOST_TAGS)
    .map((tag) => `#${tag}`)
    .join(' ');
}

/** The longest start of `text` that fits with an ellipsis. It ends with a whole word, where there are words. */
export function clipped(text: string, fits: (text: string) => boolean): string {
  const graphemes = [...splitGraphemes(text)];
  const start = (count: number) => {
    const kept = graphemes.slice(0, count).join('');
    // Half a link would lead somewhere else.
    const whole = graphemes[count] === ' ' ? kept : kept.replace(/ \S{0,30}$|https?:\/\/\S*$/, '');
    return whole && `${whole.replace(/[\s,;:.–—-]+$/, '')}…`;
  };
  let [low, high] = [0, graphemes.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(start(middle))) low = middle;
    else high = middle - 1;
  }
  return start(low);
}
