import { stringify } from 'yaml';
import type { Fields } from '../../../operations/operation.ts';
import { plain } from '../terminal.ts';

const withoutNulls = (_: unknown, value: unknown) => value ?? undefined;

/** An answer that has no renderer of its own, as YAML. Warnings and a dry run are told of apart from it. */
export function anyText({ warnings: _, dryRun: __, ...answer }: Fields): string {
  if (Object.keys(answer).length === 0) return 'Done.';
  return stringify(answer, withoutNulls, { aliasDuplicateObjects: false })
    .trimEnd()
    .split('\n')
    .map(plain)
    .join('\n');
}
