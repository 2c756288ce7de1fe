import * as z from 'zod';
import { Failure } from '../../domain/errors.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import type { Scope } from '../../store/rows/tokens.ts';
import { type Operation, parseInput } from '../operation.ts';

export type Input = Record<string, unknown>;
export type Answer = Record<string, unknown>;

/** An operation as it is offered to a caller who is not on the command line. */
export interface Offer {
  /** What a token needs. All but `read` write. */
  scope: Scope;
  description: string;
  /** For documentation. The operation checks its own input. */
  schema: z.ZodObject;
  /** It is for people and scripts, and is no MCP tool. */
  httpOnly?: true;
  /** Its input is too rich for a query string, though it only reads. */
  post?: true;
  /** The list in its answer that `limit` and `offset` page through. */
  list?: string;
  run(runtime: Runtime, input: Input): Promise<Answer>;
}

interface Terms extends Omit<Offer, 'schema' | 'run'> {
  /** Fuller descriptions of fields that the operation takes as they come. */
  fields?: z.ZodRawShape;
}

const pageShape = {
  limit: z.int().min(1).optional().describe('The most entries to list.'),
  offset: z.int().min(0).default(0).describe('How many to pass over: the "nextOffset" of the last page.'),
};

/** Takes rows as a plain list, in place of the command line's rows with their files and line numbers. */
const plainRows = z.looseObject({
  rows: z
    .array(z.unknown(), 'give a list of rows, such as [{"text": "Hello"}].')
    .transform((rows) => rows.map((data, index) => ({ row: index + 1, data }))),
  unreadable: z.never('is not a field.').optional(),
});

export function offer<Schema extends z.ZodObject>(
  operation: Operation<Schema, Answer>,
  { fields, ...terms }: Terms,
): Offer {
  const { unreadable: _, ...shape } = operation.schema.shape;
  // Whatever runtime a face was given, no request may name a file on this machine.
  const call: Offer['run'] = async ({ readFile: _, ...runtime }, input) => {
    if (terms.scope !== 'read') refuseStrayDryRun(input);
    return operation(runtime, ('rows' in shape ? parseInput(plainRows, input) : input) as z.input<Schema>);
  };
  return {
    ...terms,
    schema: z.strictObject({ ...shape, ...fields, ...(terms.list && pageShape) }),
    run: terms.list ? paged(call, terms.list) : call,
  };
}

/** A field that a row does not have is only warned of, and by then what was meant as a rehearsal would be done. */
function refuseStrayDryRun({ row, rows, dryRun }: Input): void {
  const asksForOne = (row: unknown) =>
    typeof row === 'object' && Object.keys(row ?? {}).some((name) => /^dry[-_ ]?run$/i.test(name));
  if (dryRun !== true && [row, rows].flat().some(asksForOne)) {
    throw new Failure('usage', '"dryRun" goes beside the rows, and not in one. Nothing was done.');
  }
}

const paged =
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

export const jsonSchemaOf = (schema: z.ZodType) => {
  const { $schema: _, ...json } = z.toJSONSchema(schema, {
    io: 'input',
    override({ jsonSchema }) {
      // Zod gives every integer this bound, which tells a reader nothing.
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return json;
};
