import { COMMANDS } from '../commands/list.ts';
import { flagsOf } from './flags.ts';
import type { Usage } from './usage.ts';

const DRY_RUN = { '--dry-run': 'check everything and show the result, but write nothing' };

/** The build puts this list's value in place of this file, so help and usage errors load no operation. */
export const USAGES: Usage[] = COMMANDS.map(
  ({ name, alias, args, summary, group, examples, fields = {}, flags, writes }) => ({
    name,
    alias,
    args,
    summary,
    group,
    examples,
    flags: { ...flagsOf(fields), ...flags, ...(writes && DRY_RUN) },
  }),
);
