import * as z from 'zod';
import { Failure } from '../domain/errors.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { OPERATIONS } from './list.ts';
import { type Definition, type Fields, isOfferedBy, type Operation, parseInput } from './operation.ts';
import { pagedShape, pageShape } from './pages.ts';

/** An operation as HTTP and MCP offer it: with plain rows, in pages, and with no way to this machine's files. */
export interface Offer
  extends Pick<Definition, 'name' | 'scope' | 'paged' | 'stamped' | 'documented' | 'input' | 'output'> {
  description: string;
  run(runtime: Runtime, input: Fields): Promise<Fields>;
}

export const offersOf = (face: 'http' | 'mcp'): Offer[] =>
  Object.values<Operation>(OPERATIONS)
    .filter(({ definition }) => isOfferedBy(face, definition))
    .map(offer);

/** Takes rows as a plain list, in place of the command line's rows with their files and line numbers. */
const plainRows = z.looseObject({
  rows: z
    .array(z.unknown(), 'give a list of rows, such as [{"text": "Hello"}].')
    .transform((rows) => rows.map((data, index) => ({ row: index + 1, data }))),
  unreadable: z.never('is not a field.').optional(),
});

function offer(operation: Operation): Offer {
  const { name, summary, details, scope, documented, output, paged, stamped } = operation.definition;
  const { unreadable: takesRows, ...input } = operation.definition.input;
  // Whatever runtime a face was given, no request may name a file on this machine.
  const call: Offer['run'] = async ({ readFile: _read, openFile: _open, ...runtime }, given) => {
    if (scope !== 'read') refuseStrayDryRun(given);
    return operation(runtime, (takesRows ? parseInput(plainRows, given) : given) as never);
  };
  return {
    name,
    scope,
    paged,
    stamped,
    documented,
    description: details ? `${summary} ${details}` : summary,
    input: { ...input, ...documented, ...(paged && pageShape) },
    output: { ...output, ...(paged && pagedShape) },
    run: paged && !input.limit ? inPages(call, paged) : call,
  };
}

/** A field that a row does not have is only warned of, and by then what was meant as a rehearsal would be done. */
function refuseStrayDryRun({ row, rows, dryRun }: Fields): void {
  const asksForOne = (row: unknown) =>
    typeof row === 'object' && Object.keys(row ?? {}).some((name) => /^dry[-_ ]?run$/i.test(name));
  if (dryRun !== true && [row, rows].flat().some(asksForOne)) {
    throw new Failure('usage', '"dryRun" goes beside the rows, and not in one. Nothing was done.');
  }
}

const inPages =
  (call: Offer['run'], list: string): Offer['run'] =>
  async (runtime, input) => {
    const { limit = Number.POSITIVE_INFINITY, offset, ...rest } = parseInput(z.looseObject(pageShape), input);
    const answer = await call(runtime, rest);
    const entries = answer[list] as unknown[];
    const end = offset + limit;
    return {
      ...answer,
      [list]: entries.slice(offset, end),
      total: entries.length,
      nextOffset: end < entries.length ? end : null,
    };
  };
