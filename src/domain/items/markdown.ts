import type { Instant } from '../time.ts';

/** What an article that came as a file needs besides its body, to be published as it came. */
export interface Markdown {
  frontMatter: string;
  extension: 'md' | 'mdx';
  /** Its name and place in the folder that was imported. One that format 1 stored has none, and is named for its id. */
  path?: string;
  /** Set if the file began with a byte order mark. */
  bom?: true;
  /** The latest of the dates in its front matter and its name. */
  notBefore?: Instant;
  /** What goes out with it. Their bytes are stored as blobs. */
  files?: CarriedFile[];
}

export interface CarriedFile {
  /** From the article's own folder, so it may start with "../". */
  path: string;
  size: number;
  /** The SHA-256 of its bytes. */
  hash: string;
  /** Git's name for its bytes, by which a repository's copy is compared without reading either. */
  gitId: string;
}

export const MARKDOWN_ENDING = /\.(mdx?|markdown)$/i;

/** The language at the end of a name that has lost its extension, as in "index.ja". */
export const LANGUAGE_ENDING = /\.[a-z]{2,3}(-\w+)?$/i;

/** Whether a file is the page of a bundle, in some language. The folder then has the name. */
export const isIndex = (name: string): boolean =>
  /^index$/i.test(name.replace(MARKDOWN_ENDING, '').replace(LANGUAGE_ENDING, ''));
