import * as z from 'zod';
import { Failure, type Problem } from '../domain/errors.ts';
import type { Face } from '../domain/problems/faces.ts';
import { worded } from '../domain/problems/finding.ts';
import { describeIssue } from '../intake/fields/common.ts';
import { withServerLimits } from '../runtime/limits.ts';
import { asIfRenamed, followRenames } from '../runtime/rename/follow.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { withoutWrites } from '../runtime/without-writes.ts';
import type { Scope } from '../store/rows/tokens.ts';

/** The faces that operations are offered through. The console goes through HTTP. */
export type Offering = Exclude<Face, 'aws' | 'console' | 'upload'>;
export type Fields = Record<string, unknown>;

/** All that is said of an operation. Its command, its route and its tool are each made from this. */
export interface Definition {
  /** Of the command, the route and the tool. */
  name: string;
  /** One sentence, which the list of commands shows alone. */
  summary: string;
  /** What a program or an agent must also know, in terms of the input's and the answer's fields. */
  details?: string;
  /** What a token needs. All but `read` write, and so take `dryRun`. */
  scope: Scope;
  /** By default, all. What names a file on this machine, or makes tokens, is for the command line alone. */
  faces?: Offering[];
  /** Set if it measures new text. A server whose limits are not known, or are old, is then asked for them first. */
  asksLimits?: true;
  input: z.ZodRawShape;
  /** What to document in place of input fields that the operation checks itself, so as to list every problem at once. */
  documented?: z.ZodRawShape;
  output: z.ZodRawShape;
  /** The list in its answer that `limit` and `offset` page through, over HTTP and MCP. */
  paged?: string;
  /** Set if its answer changes only with its channels' revisions, pauses and warnings. HTTP then gives it an ETag. */
  stamped?: true;
}

/** Something a user does. Every face calls these, so none can skip a gate. */
export interface Operation<Input = never, Result = Fields> {
  (runtime: Runtime, input: Input): Promise<Result>;
  definition: Definition;
}

export type InputOf<Op extends Operation> = Parameters<Op>[1];
export type ResultOf<Op extends Operation> = Awaited<ReturnType<Op>>;

type Parsed<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;
type IfWrites<Needs extends Scope, Extra> = Needs extends 'read' ? unknown : Extra;

const dryRun = z
  .boolean()
  .default(false)
  .describe('Check everything and show the result, but write nothing.');

/** `run` gets checked input, and must answer as `output` says. A dry run is the same code, with its writes dropped. */
export function defineOperation<In extends z.ZodRawShape, Out extends z.ZodRawShape, Needs extends Scope>(
  own: Definition & { scope: Needs; input: In; output: Out; paged?: NoInfer<keyof Out> },
  run: (
    runtime: Runtime,
    input: Parsed<In> & IfWrites<Needs, { dryRun: boolean }>,
  ) => Promise<NoInfer<Parsed<Out>>>,
): Operation<
  z.input<z.ZodObject<In>> & IfWrites<Needs, { dryRun?: boolean }>,
  Parsed<Out> & IfWrites<Needs, { dryRun: boolean }>
>;
export function defineOperation(
  own: Definition,
  run: (runtime: Runtime, input: Fields) => Promise<Fields>,
): Operation<unknown> {
  const writes = own.scope !== 'read';
  const definition = writes
    ? { ...own, input: { ...own.input, dryRun }, output: { dryRun: z.boolean(), ...own.output } }
    : own;
  const answer = async (runtime: Runtime, given: unknown): Promise<Fields & { warnings?: Problem[] }> => {
    const input = parseInput(z.strictObject(definition.input), given);
    const onlyLooks = !writes || input.dryRun;
    if (!onlyLooks) await followRenames(runtime);
    const renamed = onlyLooks ? await asIfRenamed(runtime) : runtime;
    const acting = input.dryRun ? withoutWrites(renamed) : renamed;
    const result = await run(await withServerLimits(acting, { ask: own.asksLimits ?? false }), input);
    return writes ? { dryRun: input.dryRun, ...result } : result;
  };
  const operation = async (runtime: Runtime, given: unknown) => {
    const inOwnWords = (problem: Problem) => worded(runtime.face, problem);
    const result = await answer(runtime, given).catch((error: unknown) => {
      if (error instanceof Failure) error.problems = error.problems.map(inOwnWords);
      throw error;
    });
    return result.warnings ? { ...result, warnings: result.warnings.map(inOwnWords) } : result;
  };
  return Object.assign(operation, { definition });
}

export const isOfferedBy = (face: Offering, { faces }: Definition): boolean => faces?.includes(face) ?? true;

/** Fields as JSON Schema. An input takes no others, but an answer may gain some in a later release. */
export function jsonSchemaOf(shape: z.ZodRawShape, of: 'input' | 'answer' = 'input') {
  const { $schema: _, ...json } = z.toJSONSchema(of === 'input' ? z.strictObject(shape) : z.object(shape), {
    io: 'input',
    override({ jsonSchema }) {
      // Zod gives every integer this bound, which tells a reader nothing.
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      // Descriptions say the same in words, and a model pays for every character.
      delete jsonSchema.pattern;
    },
  });
  return json;
}

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(input);
  if (!error) return data;
  throw new Failure(
    'usage',
    error.issues.map((issue) => ({
      code: 'bad_argument',
      field: issue.path.join('.') || undefined,
      message: describeIssue(issue),
    })),
  );
}
