import type { Migration } from '../migration.ts';

/** A slot's `draft` becomes its `preparation`. */
export const slotPreparation: Migration = {
  format: 2,
  rows: { slot: ({ draft, ...slot }: { draft?: unknown }) => ({ ...slot, preparation: draft }) },
};
