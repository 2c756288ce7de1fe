import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { parseArticle } from './article.ts';

export const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

/** What is needed of a page that lies beside an article. */
export interface Head {
  slug?: string;
  /** Whether it has a date or is a draft, so that it cannot be just a part of another page. */
  standsAlone: boolean;
}

/** A page that cannot be read stands alone, and so gets a message of its own. */
export function readHead(path: string): Head {
  const article =
    isFile(path) && parseArticle(basename(path), new TextDecoder().decode(readFileSync(path)), []);
  if (!article) return { standsAlone: true };
  return { slug: article.slug, standsAlone: article.draft || article.dates.length > 0 };
}
