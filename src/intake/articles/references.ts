import { Parser } from 'htmlparser2';
import MarkdownIt from 'markdown-it';
import { namedInDialects } from './dialects.ts';
import { splitFrontMatter } from './front-matter.ts';

/**
 * A relative path that an article names. What follows if there is no file there depends on how sure it is that one
 * was meant: the article is refused if the file is `needed`, warned of if that is `likely`, and let be if only `possible`.
 */
export interface Reference {
  written: string;
  /** What it may stand for, from the article's folder, the likeliest first. */
  paths: string[];
  need: 'needed' | 'likely' | 'possible';
}

/** An address, a path from the site's root or one of its aliases, a fragment, or what a template will fill in. */
const NOT_RELATIVE = /^([a-z][\w+.-]*:|[/\\#?@~$]|www\.|$)|[{}*]/i;
const EXPLICIT = /^\.\.?\//;
/** Of a file, where a link without one leads to a page. */
const EXTENSION = /\.(?!(mdx?|markdown|html?|php|aspx?)$)(?=\d?[a-z])\w{1,10}$/i;
const MEDIA = /\.(a?png|jpe?g|gif|webp|avif|svg|ico|bmp|tiff?|heic|mp[34]|m4[av]|webm|mov|og[gv]|wav|pdf)$/i;
const PROSE_FIELDS =
  /title|description|summary|excerpt|caption|^(alt|name|slug|tags|keywords|url|permalink|aliases)$/i;
const MODULE_ENDINGS = [
  '',
  ...['js', 'jsx', 'ts', 'tsx', 'json'].flatMap((end) => [`.${end}`, `/index.${end}`]),
];

/** Code that Jekyll or Hugo will only display. */
const SHOWN_CODE = /\{(?:%-?|\{[<%])\s*highlight\b[\s\S]*?(?:(?:end|\/\s*)highlight|$)/g;
const SHORTCODE = /\{\{[<%](?!\/\*)[^{}]*\}\}/g;
const SHORTCODE_FILE = /\s(?:src|poster)="([^"]*)"/g;
const IMPORT =
  /(?:^(?:(?:import|export)\s[^'";]{0,2000}?\bfrom|import)\s*|\brequire\(\s*)["'](\.\.?\/[^"'\n]+)["']/gm;
/** A footnote would pass for the definition of a link. */
const FOOTNOTE_LABEL = /^ {0,3}\[\^[^\]\s]+\]:/gm;
/** In MkDocs, what is indented under one of these is Markdown. */
const ADMONITION = /^(!!!|\?\?\?\+?|===) \S/m;

// MDX has no indented code, so that what is nested in a component is still Markdown.
const parsers = { md: new MarkdownIt({ html: true }), mdx: new MarkdownIt({ html: true }).disable('code') };
for (const parser of Object.values(parsers)) parser.normalizeLink = (url) => url;

function urlReference(url: string, need?: Reference['need']): Reference[] {
  const written = url.trim();
  if (NOT_RELATIVE.test(written)) return [];
  const path = parsers.md.utils.lib.mdurl.decode(written.replace(/[?#].*/s, ''), '');
  return [{ written, paths: [path, written], need: need ?? (EXTENSION.test(path) ? 'needed' : 'possible') }];
}

/** The modules and files that MDX, or a script that it uses, imports by a relative path. */
const importsIn = (code: string): Reference[] =>
  [...code.matchAll(IMPORT)].map(([, written = '']) => ({
    written,
    paths: MODULE_ENDINGS.map((ending) => written.replace(/\?.*/, '') + ending),
    need: 'needed',
  }));

function inHtml(html: string): Reference[] {
  const found: Reference[] = [];
  const onopentag = (tag: string, { src = '', poster = '', href = '', data = '', srcset = '' }) => {
    const sources = srcset.includes('data:')
      ? []
      : srcset.split(',').map((each) => each.trim().replace(/\s.*/s, ''));
    for (const url of [src, poster, href, tag === 'object' ? data : '', ...sources])
      found.push(...urlReference(url));
  };
  new Parser({ onopentag }).end(html);
  return found;
}

/** Images, links, HTML, Hugo's shortcodes and MDX's imports. What stands in code or a comment is only text. */
function referencesInBody(body: string, extension: keyof typeof parsers): Reference[] {
  const found: Reference[][] = [];
  const prose: string[] = [];
  const parser = parsers[ADMONITION.test(body) ? 'mdx' : extension];
  for (const block of parser.parse(body.replace(SHOWN_CODE, '').replace(FOOTNOTE_LABEL, ''), {})) {
    for (const token of block.children ?? [block]) {
      const { type, content, markup } = token;
      if (type === 'image') found.push(urlReference(String(token.attrGet('src')), 'needed'));
      if (type === 'link_open') found.push(urlReference(String(token.attrGet('href'))));
      if (/^(text|html_)/.test(type)) prose.push(content);
      else prose.push(/^(em|strong)_/.test(type) ? markup : '\n');
    }
  }
  const text = prose.join('').replace(/<!--[\s\S]*?(-->|$)/g, '');
  for (const [shortcode] of text.matchAll(SHORTCODE))
    for (const [, url = ''] of shortcode.matchAll(SHORTCODE_FILE)) found.push(urlReference(url));
  // Docusaurus reads a .md file as MDX too.
  const imports = importsIn(text).map(
    (each): Reference => (extension === 'mdx' ? each : { ...each, need: 'possible' }),
  );
  const others = namedInDialects(text).flatMap((name) => urlReference(name, 'possible'));
  return [...found.flat(), ...inHtml(text), ...imports, ...others];
}

/** Any value may be a path. Many themes look for a bare name elsewhere in the site, unless the page is a bundle. */
function referencesInFields(value: unknown, inBundle: boolean, name = ''): Reference[] {
  if (Array.isArray(value)) return value.flatMap((each) => referencesInFields(each, inBundle, name));
  if (typeof value === 'object' && value !== null)
    return Object.entries(value).flatMap(([key, each]) => referencesInFields(each, inBundle, key));
  if (typeof value !== 'string' || PROSE_FIELDS.test(name) || /\n/.test(value)) return [];
  if (EXPLICIT.test(value)) return urlReference(value);
  if (MEDIA.test(value)) return urlReference(value, inBundle && !value.includes('/') ? 'needed' : 'likely');
  return EXTENSION.test(value) ? urlReference(value, 'possible') : [];
}

/** An article this long is about to be refused, and a script is a built one. Parsing either would take seconds. */
const MAX_SEARCHED = 400_000;

export const SCRIPT = /\.[cm]?[jt]sx?$/i;

/** Of a Markdown file or a script. */
export function referencesIn(path: string, source: string, inBundle: boolean): Reference[] {
  if (source.length > MAX_SEARCHED) return [];
  if (SCRIPT.test(path)) return importsIn(source).map((each) => ({ ...each, need: 'possible' }));
  const parts = splitFrontMatter(source);
  // Reading the row will say what is wrong with it.
  if (typeof parts === 'string') return [];
  const body = source.slice(parts.frontMatter.length);
  return [
    ...referencesInFields(parts.fields, inBundle),
    ...referencesInBody(body, /\.mdx$/i.test(path) ? 'mdx' : 'md'),
  ];
}
