import * as z from 'zod';
import type { Fields, InputOf, Operation, ResultOf } from '../../operations/operation.ts';
import type { Command, Outcome } from './define.ts';
import { anyText } from './render/any.ts';
import { withProgress } from './render/progress.ts';
import type { Session } from './session.ts';
import { argumentsIn, kebabCase } from './usage/usage.ts';

/** What the command line adds to an operation. All of it may be left out. */
interface Additions<Op extends Operation, Given> extends Partial<Omit<Command, 'run'>> {
  /** Input fields that get no flag, since `input` makes them. */
  without?: (keyof InputOf<Op>)[];
  /** Input fields whose flags go by other names. */
  renamed?: { [Field in keyof InputOf<Op>]?: string };
  /** By default, the input is what was typed. */
  input?(given: Given, session: Session): InputOf<Op> | Promise<InputOf<Op>>;
  /** The answer for a person. */
  text?(result: ResultOf<Op>, session: Session, given: Given): string | Promise<string>;
  /** In place of `text`, where the JSON or standard error gets more too. */
  outcome?(result: ResultOf<Op>, session: Session): Promise<Outcome>;
}

/** An operation's command. Its required texts are arguments, in order, and every other field is a flag. */
export function commandFor<Op extends Operation, Given extends object = InputOf<Op>>(
  operation: Op,
  { without = [], renamed = {}, input, text = anyText, outcome, ...own }: Additions<Op, Given> = {},
): Command<Given> {
  const { name, summary, scope, input: shape } = operation.definition;
  const typed = Object.entries(shape).filter(
    ([field]) => field !== 'dryRun' && !without.some((one) => one === field),
  );
  const required = typed.filter(([, schema]) => schema instanceof z.ZodString);
  const args = own.args ?? required.map(([field]) => `<${kebabCase(field)}>`).join(' ');
  const flagNames = new Map<string, string | undefined>(Object.entries(renamed));
  const fieldNames = new Map([...flagNames].map(([field, flag]) => [flag, field]));
  const flagged = typed.filter(([field]) => !argumentsIn(args).includes(field));
  const writes = scope !== 'read';
  return {
    name,
    summary: summary.replace(/\.$/, ''),
    group: writes ? 'Steer' : 'Look',
    examples: [`${name} ${args}`.trim()],
    writes,
    ...own,
    args,
    fields: { ...own.fields, ...renaming(flagged, flagNames) },
    async run(session, given) {
      const asked = input ? await input(given, session) : renaming(Object.entries(given), fieldNames);
      const answer: Fields = await withProgress(session.terminal.stderr, (progress) =>
        // The operation checks its own input.
        operation({ ...session.runtime, progress }, asked as never),
      );
      const result = answer as ResultOf<Op>;
      return outcome?.(result, session) ?? { json: answer, text: () => text(result, session, given) };
    },
  };
}

const renaming = <T>(
  entries: [string, T][],
  names: Map<string | undefined, string | undefined>,
): Record<string, T> => Object.fromEntries(entries.map(([name, value]) => [names.get(name) ?? name, value]));
