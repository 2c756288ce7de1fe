import { type Cell, cell } from './cell.ts';

/** A browser may refuse storage, or have no room left. What was to be kept then lasts as long as the tab's page. */
export function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** Calls `listener` when another tab changes what is stored under `key`, or clears the storage. */
export const whenStored = (key: string, listener: () => void): void =>
  addEventListener('storage', (event) => (event.key ?? key) === key && listener());

const cells = new Map<string, Cell<unknown>>();

/** A cell for what the user has typed. It outlasts a reload and is the same in every tab, until it is set to nothing. */
export function kept<T>(name: string): Cell<T | undefined> {
  const key = `slotline.${name}`;
  if (!cells.has(key)) cells.set(key, storedCell(key));
  return cells.get(key) as Cell<T | undefined>;
}

function storedCell(key: string): Cell<unknown> {
  const stored = () => withStorage((storage) => JSON.parse(storage.getItem(key) ?? 'null')) ?? undefined;
  const inMemory = cell<unknown>(stored());
  whenStored(key, () => inMemory.set(stored()));
  return {
    ...inMemory,
    set(value) {
      withStorage((storage) =>
        value === undefined ? storage.removeItem(key) : storage.setItem(key, JSON.stringify(value)),
      );
      inMemory.set(value);
    },
  };
}
