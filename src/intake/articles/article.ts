import { parse as parsePath } from 'node:path';
import { isIndex, type Markdown } from '../../domain/items/markdown.ts';
import type { Finding } from '../../domain/problems/finding.ts';
import { nearest, squash } from '../../domain/text/spelling.ts';
import { unknownField } from '../fields/common.ts';
import { postOptionsShape, postShape } from '../fields/post.ts';
import { ROW_FIELDS } from '../row.ts';
import { dateInPath } from './date-in-path.ts';
import { splitFrontMatter } from './front-matter.ts';
import type { OnDisk } from './on-disk.ts';

export interface Article {
  /** The front matter's Slotline fields and the body, as an input row. */
  row: Record<string, unknown>;
  /** What the file calls each of them, and its date. */
  names: Record<string, string>;
  /** Fields that have one of our names, and the site's own meaning. */
  leftToSite: string[];
  markdown: Markdown;
  slug?: string;
  /** Every date of publication that it gives, as written. The first is the one that the site shows. */
  dates: string[];
  draft: boolean;
}

/** These belong to the file or to the site, whatever they mean in a row. */
const NOT_OURS = ['id', 'publishedAt', ...Object.keys({ ...postShape, ...postOptionsShape })];
const OURS = new Map(
  ROW_FIELDS.filter((name) => !NOT_OURS.includes(name)).map((name) => [squash(name), name]),
);
const DATES = [
  'publishedat',
  'postedat',
  'date',
  'pubdate',
  'publishdate',
  'pubdatetime',
  'datepublished',
  'published',
];
/** What other themes call it. */
const OTHER_DATE = /^(pub|publish|published|publication|post|posted)(at|on|date|time|datetime)$/;

/** A site has fields of its own, such as `cover`, so only these count as misspelt. */
const UNMISTAKABLE = ['plannedFor', 'sequel_to', 'allowRepeat'];

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** Sites use these names too. A source is ours when it gives evidence or a `publishedAt`. */
function isSitesOwn(field: string, value: unknown): boolean {
  if (field === 'topic' || field === 'summary') return isObject(value);
  // An article is published once.
  if (field === 'evergreen' || field === 'repeat') return true;
  if (field === 'category')
    return isObject([value].flat()[0]) || /^(true|false)$|.{101}/s.test(String([value].flat()[0]));
  if (field === 'series') return !/^(string|number)$/.test(typeof [value].flat()[0]);
  if (field !== 'source' || !value) return false;
  const keys = isObject(value) ? Object.keys(value).map(squash) : [];
  return !keys.some((key) => key.startsWith('evidence') || key === 'publishedat');
}

/** Splits a Markdown or MDX file so that front matter and body, joined again, are the file. */
export function parseArticle(
  file: string,
  source: string,
  complaints: Finding[],
  onDisk?: OnDisk,
): Article | undefined {
  const parts = splitFrontMatter(source);
  if (typeof parts === 'string') return void complaints.push({ code: 'bad_front_matter', message: parts });
  const { frontMatter, fields } = parts;
  const text = source.slice(frontMatter.length);
  const row: Article['row'] = {};
  const names: Article['names'] = {};
  const leftToSite: string[] = [];
  for (const [name, value] of Object.entries(fields)) {
    const field = OURS.get(squash(name));
    const meant = nearest(name, UNMISTAKABLE);
    if (field && isSitesOwn(field, value)) leftToSite.push(name);
    else if (field) [row[field], names[field]] = [value, name];
    else if (meant) complaints.push(unknownField(name, `Did you mean "${meant}"?`));
  }
  const named = new Map(Object.entries(fields).map(([name, value]) => [squash(name), { name, value }]));
  const said = (key: string) => {
    const value = named.get(key)?.value;
    // MkDocs has `date: { created, updated }`.
    return String((key === 'date' && isObject(value) ? value.created : undefined) ?? value ?? '');
  };

  const { dir, base, name, ext } = parsePath(file);
  // In a page bundle every file is called index, perhaps with a language, and the folder has the name.
  const folder = parsePath(dir).base.replace(/^\.+$/, '').trim();
  const stem = (isIndex(base) && folder ? name.replace(/^index/i, () => folder) : name).trim();
  const slug = said('slug')
    .trim()
    .replace(/^\/|\/$/g, '')
    .replaceAll('/', '-');
  row.id = slug ? slug + (onDisk?.language ?? '') : stem;
  if (slug) names.id = named.get('slug')?.name ?? 'slug';
  row.text = text;
  row.title ??= firstHeading(text);
  // Hugo lists an article's series, and the first is its own.
  if (Array.isArray(row.series)) row.series = row.series[0];
  if (Array.isArray(row.category)) row.category = row.category[0];
  if (Array.isArray(row.tags))
    row.tags = row.tags.map((tag) => (isObject(tag) ? (tag.label ?? tag.name ?? tag) : tag));
  const description = named.get('description');
  if (typeof description?.value === 'string' && !row.summary)
    [row.summary, names.summary] = [description.value, description.name];

  // `published` is a switch on some sites and a date on others.
  const dateKeys = [
    ...DATES.filter((key) => said(key) && !/^(true|false|yes|no|on|off)$/i.test(said(key))),
    ...[...named.keys()].filter(
      (key) => !DATES.includes(key) && OTHER_DATE.test(key) && /\d{4}/.test(said(key)),
    ),
  ];
  const [dateKey] = dateKeys;
  names.date = dateKey ? (named.get(dateKey)?.name ?? dateKey) : stem;
  return {
    row,
    names,
    leftToSite,
    markdown: {
      frontMatter,
      extension: ext.toLowerCase() === '.mdx' ? 'mdx' : 'md',
      path: onDisk?.path,
      bom: onDisk?.bom,
      files: onDisk?.files.length ? onDisk.files : undefined,
    },
    slug: slug || undefined,
    dates: [...dateKeys.map(said), dateInPath(stem, dir, isIndex(base)) ?? []].flat(),
    draft:
      /^(true|yes|on)$/i.test(said('draft') || said('isdraft')) ||
      /^(false|no|off)$/i.test(said('published')) ||
      /^draft$/i.test(said('status')),
  };
}

function firstHeading(body: string): string | undefined {
  let fence: string | undefined;
  for (const [, line = '', marks, rest, heading] of body.matchAll(/^( {0,3}(`{3,}|~{3,})(.*)|# +(.+))/gm)) {
    if (fence) fence = marks?.startsWith(fence) && !rest?.trim() ? undefined : fence;
    else if (heading) return heading;
    else if (!/^\s*`+[^`]+`/.test(line)) fence = marks;
  }
  return undefined;
}
