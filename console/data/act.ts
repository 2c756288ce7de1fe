import type { Problem } from '../../src/domain/errors.ts';
import type { MovedView } from '../../src/operations/changes/moved.ts';
import { yieldsToForce } from '../text/words.ts';
import { type Command, type Input, type Result, write } from './api.ts';
import { cell } from './cell.ts';
import { asApiError } from './http.ts';
import { refresh } from './query.ts';

export interface Notice {
  title: string;
  failed?: boolean;
  /** The other items that the change moved. */
  moved?: MovedView;
  problems: Problem[];
  offer?: { label: string; run(): unknown };
}

export const notice = cell<Notice | undefined>(undefined);

/** Makes a change, brings the screen up to date, and says how it went. A refusal gives nothing back. */
export async function act<Name extends Command>(
  name: Name,
  input: Input<Name>,
  done: string,
  offer?: Notice['offer'],
): Promise<Result<Name> | undefined> {
  try {
    const result = await write(name, input);
    await refresh();
    notice.set({ title: done, ...effectsOf(result), offer });
    return result;
  } catch (error) {
    const { problems, status } = asApiError(error);
    const insist = { label: 'Do it anyway', run: () => act(name, { ...input, force: true }, done, offer) };
    notice.set({
      // Only a refusal is sure to have written nothing.
      title: status >= 400 && status < 500 ? 'Nothing was changed' : 'That may not have gone through',
      failed: true,
      problems,
      offer: yieldsToForce(problems) ? insist : undefined,
    });
    await refresh();
    return undefined;
  }
}

const effectsOf = ({
  warnings = [],
  moved,
}: {
  dryRun: boolean;
  warnings?: Problem[];
  moved?: MovedView;
}) => ({ problems: warnings, moved });
