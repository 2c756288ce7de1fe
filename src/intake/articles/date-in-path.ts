import { basename } from 'node:path';

const LEADING = /^(\d{4})[-_](\d\d?)[-_](\d\d?)(?!\d)/;
/** Eight digits may be any number, so these must look like a date. */
const COMPACT = /^((?:19|20)\d\d)(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(?=[-_. ]|$)/;
const IN_FOLDERS = /(?:^|[/\\])(\d{4})[/\\](\d\d)[-/\\](\d\d)(?!\d)[^/\\]*(?:[/\\][^/\\]*)?$/;

/**
 * 2019-03-01-x.md, 2019-03-01-x/post.md or 2019/03/01/x.md. A folder further up may be dated for any reason. An index
 * page's `stem` is the name of its folder.
 */
export function dateInPath(stem: string, dir: string, isIndex: boolean): string | undefined {
  const leading = (name: string) => LEADING.exec(name) ?? COMPACT.exec(name);
  const found = leading(stem) ?? leading(basename(dir)) ?? IN_FOLDERS.exec(isIndex ? dir : `${dir}/${stem}`);
  return found?.slice(1).join('-');
}
