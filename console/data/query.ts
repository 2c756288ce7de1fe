import { useEffect, useState } from 'preact/hooks';
import { SECOND } from '../../src/domain/time.ts';
import { type ApiError, asApiError } from './http.ts';
import { changesSeen } from './unchanged.ts';

const REFRESH_EVERY = 20 * SECOND;
/** While nothing else on screen changes, a costly query is in one of so many rounds. */
const COSTLY_EVERY = 15;

export interface Query<T> {
  data?: T;
  error?: ApiError;
}

interface Options {
  /** How much of the thing to load. */
  extent?: number;
  /** Set if it reads much, and may be some minutes behind. */
  costly?: boolean;
}

const onScreen = new Set<{ reload(): Promise<void>; costly: boolean }>();

const reloadWhere = (costly: boolean) =>
  Promise.all([...onScreen].map((query) => query.costly === costly && query.reload()));

/** Reads everything on screen again. */
export async function refresh(): Promise<void> {
  await Promise.all([reloadWhere(false), reloadWhere(true)]);
}

export function keepFresh(): void {
  let rounds = 0;
  async function round(): Promise<void> {
    const before = changesSeen;
    await reloadWhere(false);
    if (++rounds % COSTLY_EVERY === 0 || changesSeen > before) await reloadWhere(true);
  }
  const ifSeen = (reload: () => Promise<void>) => async () => (document.hidden ? undefined : reload());
  // Each round waits for the last, so a slow server is never asked twice.
  const later = () => setTimeout(() => ifSeen(round)().then(later), REFRESH_EVERY);
  later();
  document.addEventListener('visibilitychange', ifSeen(refresh));
  addEventListener('online', ifSeen(refresh));
}

/**
 * Loads what `key` names and keeps it fresh. The last good answer stays on screen through a failed refresh, and
 * while a new `extent` of the same thing is on its way.
 */
export function useQuery<T>(
  key: string,
  load: () => Promise<T>,
  { extent, costly = false }: Options = {},
): Query<T> {
  const [answer, setAnswer] = useState<Query<T> & { key?: string }>({});
  useEffect(() => {
    let latest = 0;
    const reload = async () => {
      const turn = ++latest;
      const next = await load().then(
        (data) => ({ data }),
        (error: unknown) => ({ error: asApiError(error) }),
      );
      if (turn === latest)
        setAnswer((last) => ({ key, ...(last.key === key && { data: last.data }), ...next }));
    };
    const query = { reload, costly };
    onScreen.add(query);
    void reload();
    return () => {
      latest++;
      onScreen.delete(query);
    };
  }, [key, extent, costly]);
  return answer.key === key ? answer : {};
}
