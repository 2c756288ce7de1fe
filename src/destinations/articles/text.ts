import type { Item } from '../../domain/items/item.ts';

/** JSON is YAML, but for a few characters that YAML will not take raw. Quotes also keep `no` and `1.10` text. */
const yamlValue = (value: string | string[]): string =>
  JSON.stringify(value).replace(
    /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** How front matter opens, in YAML, TOML, JSON or Org. Some generators look for it past white space. */
const LIKE_FRONT_MATTER = /^\s*(?:---|\+\+\+|;;;|#\+|\{(?![{%/]))/;

/** A text that would pass for front matter gets an empty one ahead of it, and so stays text. */
export function frontMatterOf({ content: { markdown, title, summary, tags, text } }: Item): string {
  if (markdown?.frontMatter) return markdown.frontMatter;
  if (markdown || title === undefined) return LIKE_FRONT_MATTER.test(text) ? '---\n---\n' : '';
  const lines = Object.entries({ title, summary, tags }).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}: ${yamlValue(value)}\n`,
  );
  return `---\n${lines.join('')}---\n`;
}

/** An article that came as a file goes out as it came. */
export const bodyOf = ({ content: { text, markdown } }: Item): string =>
  markdown || text.endsWith('\n') ? text : `${text}\n`;
