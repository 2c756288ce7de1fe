import { type Dirent, existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { isIndex, LANGUAGE_ENDING, MARKDOWN_ENDING } from '../../domain/items/markdown.ts';
import { type Head, readHead } from './head.ts';

const HIDDEN = /(^|[/\\])(\.|node_modules([/\\]|$))/;
/** A site's partials and section pages. */
const PARTIAL = /(^|[/\\])_[^/\\]*$/;

export const isPage = (path: string): boolean => MARKDOWN_ENDING.test(path) && !PARTIAL.test(path);

/** The folder of the settings holds much that is not for the site. */
const isWorkspace = (folder: string) => existsSync(join(folder, 'slotline.yaml'));

const isInside = (folder: string, path: string): boolean => {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
};

/** The folder that an import names, or that a named file is in. It says which files are articles, and whose the rest are. */
export class Shelf {
  readonly #real: string;
  readonly #listings = new Map<string, Dirent[]>();
  readonly #heads = new Map<string, Head>();
  readonly #bundles = new Map<string, boolean>();
  readonly #isNamed: boolean;
  readonly root: string;

  constructor(root: string, { isNamed = true } = {}) {
    this.#isNamed = isNamed;
    this.root = root;
    this.#real = realpathSync.native(root);
  }

  /** Every file under a folder but the hidden ones. Links are listed, and not followed. */
  filesUnder(folder: string): string[] {
    return this.#entriesOf(folder).flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? this.filesUnder(path) : [path];
    });
  }

  articles(): string[] {
    return this.filesUnder(this.root).filter((path) => this.isArticle(path));
  }

  /** In a bundle, only the index pages are articles. */
  isArticle(path: string): boolean {
    if (!isPage(path)) return false;
    if (isIndex(basename(path))) return true;
    const folders = relative(this.root, dirname(path)).split(sep);
    return !folders.some((_, depth) => this.isBundle(join(this.root, ...folders.slice(0, depth + 1))));
  }

  /**
   * A folder with an index page is a bundle, unless it is a section whose other pages must each wait for a slot: it
   * holds another index, a draft or a dated page, or is the imported folder and holds any other page.
   */
  isBundle(folder: string): boolean {
    const isOwnIndex = (path: string) => dirname(path) === folder && isIndex(basename(path));
    const standsAlone = (path: string) =>
      (this.#isNamed && folder === this.root) || isIndex(basename(path)) || this.#headOf(path).standsAlone;
    const isOtherPage = (path: string) => isPage(path) && !isOwnIndex(path);
    const is =
      this.#bundles.get(folder) ??
      (!isWorkspace(folder) &&
        this.filesUnder(folder).some(isOwnIndex) &&
        !this.filesUnder(folder).filter(isOtherPage).some(standsAlone));
    this.#bundles.set(folder, is);
    return is;
  }

  /** The folder that an article's place counts from. An index page goes by its folder's name, and so takes that along. */
  startOfPlace(path: string): string {
    const { root } = this;
    const isItsFolder = dirname(path) === root && isIndex(basename(path)) && !HIDDEN.test(basename(root));
    return isItsFolder && (this.#isNamed ? this.isBundle(root) : !isWorkspace(root)) ? dirname(root) : root;
  }

  /** The language in an article's name, if it needs that to be told from a translation with the same slug. */
  languageAmongTwins(path: string): string | undefined {
    const stemOf = (file: string) => file.replace(MARKDOWN_ENDING, '');
    const [language] = LANGUAGE_ENDING.exec(stemOf(path)) ?? [];
    if (!language) return undefined;
    const original = stemOf(path).slice(0, -language.length);
    const hasTwin = this.#entriesOf(dirname(path))
      .filter(({ name }) => name.startsWith(basename(original)) && MARKDOWN_ENDING.test(name))
      .map(({ name }) => join(dirname(path), name))
      .filter(
        (file) =>
          file !== path && [stemOf(file), stemOf(file).replace(LANGUAGE_ENDING, '')].includes(original),
      )
      .some((file) => this.#headOf(file).slug === this.#headOf(path).slug);
    return hasTwin ? language : undefined;
  }

  /** Why a file may not be published, by its path alone: as a clause. */
  objectionTo(path: string, root = this.root): string | undefined {
    if (!isInside(root, path)) return 'is outside the imported folder';
    return HIDDEN.test(relative(root, path)) ? 'is hidden' : undefined;
  }

  /** The same for what an existing file really is, once links have been followed. */
  objectionToTarget(path: string): string | undefined {
    const objection = this.objectionTo(realpathSync.native(path), this.#real);
    return objection && `is a link to a file that ${objection}`;
  }

  #entriesOf(folder: string): Dirent[] {
    const entries =
      this.#listings.get(folder) ??
      readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !HIDDEN.test(name));
    this.#listings.set(folder, entries);
    return entries;
  }

  #headOf(path: string): Head {
    const head = this.#heads.get(path) ?? readHead(path);
    this.#heads.set(path, head);
    return head;
  }
}
