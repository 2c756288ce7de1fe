import type { Problem } from '../../src/domain/errors.ts';
import type { MovedView } from '../../src/operations/changes/moved.ts';
import { yieldsToForce } from '../text/words.ts';
import { type Command, type Input, type Result, write } from './api.ts';
import { cell } from './cell.ts';
import { asApiError } from './http.ts';
import { refresh } from './query.ts';
import { settling } from './settling.ts';

export interface Notice {
  title: string;
  outcome: 'done' | 'needless' | 'failed';
  /** The other items that the change moved. */
  moved?: MovedView;
  problems: Problem[];
  /** The item that was acted on, which its problems need not point to. */
  subject?: string;
  offer?: { label: string; run(): unknown };
}

/** How the last change went. An open dialog shows it, and otherwise a toast. */
export const notice = cell<Notice | undefined>(undefined);

interface Sequel<Name extends Command> {
  /** A button beside the news, such as an undo. */
  offer?: Notice['offer'];
  /** What to say if it changes nothing. */
  needless?: string;
  /** What to do once the change is made, even if it took a “Do it anyway”. */
  after?(result: Result<Name>): void;
}

/** Makes a change, brings the screen up to date, and says how it went. It answers only if something was changed. */
export function act<Name extends Command>(
  name: Name,
  input: Input<Name>,
  done: string,
  sequel: Sequel<Name> = {},
): Promise<Result<Name> | undefined> {
  const subject = 'id' in input ? input.id : undefined;
  async function change(): Promise<Result<Name> | undefined> {
    try {
      const result = await write(name, input);
      await refresh();
      const { isNeedless, ...effects } = effectsOf(result);
      notice.set(
        isNeedless
          ? {
              title: sequel.needless ?? 'Nothing was changed: it was already so',
              outcome: 'needless',
              subject,
              ...effects,
            }
          : { title: done, outcome: 'done', subject, offer: sequel.offer, ...effects },
      );
      if (isNeedless) return undefined;
      sequel.after?.(result);
      return result;
    } catch (error) {
      const { problems, status } = asApiError(error);
      const insist = { label: 'Do it anyway', run: () => act(name, { ...input, force: true }, done, sequel) };
      notice.set({
        // Only a refusal is sure to have written nothing.
        title: status >= 400 && status < 500 ? 'Nothing was changed' : 'That may not have gone through',
        outcome: 'failed',
        problems,
        subject,
        offer: yieldsToForce(problems) ? insist : undefined,
      });
      await refresh();
      return undefined;
    }
  }
  notice.set(undefined);
  return settling(change());
}

interface Answer {
  dryRun: boolean;
  changed?: boolean;
  added?: number;
  updated?: number;
  cancelled?: number;
  warnings?: Problem[];
  moved?: MovedView;
}

const effectsOf = ({ changed, added, updated, cancelled, warnings = [], moved }: Answer) => ({
  isNeedless: changed === false || (added === 0 && !updated && !cancelled),
  problems: warnings,
  moved,
});
