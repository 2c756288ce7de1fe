import type { Problem } from '../../src/domain/errors.ts';
import { cell, useCell } from '../data/cell.ts';
import { asApiError } from '../data/http.ts';
import type { Draft } from './draft.ts';

interface Uploads {
  /** How many files are on their way. */
  pending: number;
  problems: Problem[];
}

const NONE: Uploads = { pending: 0, problems: [] };

/** By the key of a post. They go on while the user looks at another page. */
const uploads = cell<Partial<Record<string, Uploads>>>({});

export const useUploads = (key: string): Uploads => useCell(uploads)[key] ?? NONE;

export function useIsUploading({ posts }: Draft): boolean {
  const all = useCell(uploads);
  return posts.some(({ key }) => all[key]?.pending);
}

/** Sends a post's files one by one, so that they keep their order. `refusals` are of those that it had no room for. */
export async function upload(
  key: string,
  files: File[],
  send: (file: File) => Promise<void>,
  refusals: string[],
) {
  const update = (next: (last: Uploads) => Uploads) =>
    uploads.set({ ...uploads.get(), [key]: next(uploads.get()[key] ?? NONE) });
  const problemsOf = (messages: string[]) => messages.map((message) => ({ code: 'not_attached', message }));
  update(({ pending }) => ({ pending: pending + files.length, problems: problemsOf(refusals) }));
  for (const file of files) {
    const failures = await send(file).then(
      () => [],
      (error: unknown) => [`${file.name}: ${asApiError(error).message}`],
    );
    update(({ pending, problems }) => ({
      pending: pending - 1,
      problems: [...problems, ...problemsOf(failures)],
    }));
  }
}

// All else in a draft outlasts a reload, so this is the one time that the browser should ask first.
addEventListener('beforeunload', (event) => {
  if (Object.values(uploads.get()).some((each) => each?.pending)) event.preventDefault();
});
