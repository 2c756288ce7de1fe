import { posix } from 'node:path';
import * as z from 'zod';
import type { Item } from '../../domain/items/item.ts';
import { isIndex, LANGUAGE_ENDING, MARKDOWN_ENDING } from '../../domain/items/markdown.ts';
import { parsed } from '../../schemas/setting-values.ts';

const PLACEHOLDER = /\{(\w+)\}/g;
const DATE_PARTS: Record<string, [start: number, end: number]> = {
  date: [0, 10],
  year: [0, 4],
  month: [5, 7],
  day: [8, 10],
};
const LEADING_DATE = /^\d{4}-\d\d?-\d\d?[-_](?=[^.\s])/;

/** No name holds a control character, so in a path it can stand for any digit of a date. */
const DIGIT = '\0';
export const ANY_DAY = '####-##-##'.replaceAll('#', DIGIT);

function checkedPattern(text: string): string | undefined {
  const pattern = text.replace(MARKDOWN_ENDING, '');
  const plain = pattern.replace(/\{(slug|name|date|year|month|day)\}/g, 'x');
  const isSafe = plain.split('/').every((part) => /^(?![.\s])[^\p{Cc}\\{}]+$/u.test(part));
  return isSafe && /\{(slug|name)\}[^/]*$/.test(pattern) ? pattern : undefined;
}

/** The settings that every kind which publishes articles has. */
export const articleSettings = {
  fileName: parsed(
    checkedPattern,
    'a name in quotes such as "{date}-{slug}", with {slug} or {name}, and perhaps {date}, {year}, {month} or {day}',
  ).optional(),
  stampDate: z
    .union(
      [z.boolean(), z.string().regex(/^[A-Za-z][\w-]*$/)],
      'expected true, or the name of a field of the front matter, such as pubDate.',
    )
    .optional(),
};

export type ArticleSettings = z.output<z.ZodObject<typeof articleSettings>>;

export const nameFromId = ({ id, content }: Item): string => `${id}.${content.markdown?.extension ?? 'md'}`;

/** Where the item's own file goes if it is sent on `day`. A pattern renames the file, or a bundle's folder. */
export function pathOf(item: Item, { fileName }: ArticleSettings, day: string): string {
  const own = item.content.markdown?.path;
  const path = own ?? nameFromId(item);
  if (fileName === undefined) return path;
  const { dir, base, name, ext } = posix.parse(path);
  const bundle = own && dir && isIndex(base) ? posix.parse(dir) : undefined;
  const [language = ''] = (bundle && LANGUAGE_ENDING.exec(name)) || [];
  // A bundle's languages share one folder.
  const id = language && item.id.endsWith(language) ? item.id.slice(0, -language.length) : item.id;
  const words: Record<string, string> = { slug: id.replace(LEADING_DATE, ''), name: bundle?.base ?? name };
  const named = fileName.replace(
    PLACEHOLDER,
    (_, key) => words[key] ?? day.slice(...(DATE_PARTS[key] ?? [])),
  );
  return bundle ? posix.join(bundle.dir, named, base) : posix.join(dir, named + ext);
}

export const isDated = (path: string): boolean => path.includes(DIGIT);

/** The paths at the destination that could be one made for `ANY_DAY`. `list` gives the names in a folder. */
export async function pathsLike(
  path: string,
  list: (folder: string) => Promise<string[]>,
): Promise<string[]> {
  let found = [''];
  for (const part of path.split('/')) {
    const pattern = new RegExp(`^${part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll(DIGIT, '\\d')}$`);
    const next: string[] = [];
    for (const folder of found) {
      const names = isDated(part) ? (await list(folder)).filter((name) => pattern.test(name)) : [part];
      next.push(...names.map((name) => posix.join(folder, name)));
    }
    found = next;
  }
  return found;
}
