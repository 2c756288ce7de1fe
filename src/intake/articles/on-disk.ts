import type { CarriedFile } from '../../domain/items/markdown.ts';

/** What only the disk can tell of an article. */
export interface OnDisk {
  /** From the folder that was imported. */
  path: string;
  fullPath: string;
  /** Such as ".ja", if its id needs that to differ from a translation's. */
  language?: string;
  bom?: true;
  files: CarriedFile[];
}
