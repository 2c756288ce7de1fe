import type { Migration } from '../migration.ts';

/** A sibling hint's `mark` becomes its `key`. */
export const hintKey: Migration = {
  format: 2,
  rows: { siblingHint: ({ mark, ...hint }: { mark: string }) => ({ ...hint, key: mark }) },
};
