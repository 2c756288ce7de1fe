import * as z from 'zod';
import slotMachine from '../../../statemachines/slot.asl.json' with { type: 'json' };

// The part of the Amazon States Language that the stepper runs. Every object is strict, so a definition that uses
// any more of the language is refused, rather than run differently from how Step Functions would run it.

const commented = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.strictObject({ Comment: z.string().optional(), ...shape });

/** A path to one field of the input. It is parsed to the field's name. */
const field = z
  .string()
  .regex(/^\$\.\w+$/)
  .transform((path) => path.slice('$.'.length));

const comparison = { Variable: field, StringEquals: z.string() };

const rule = z.union([
  commented({ ...comparison, Next: z.string() }),
  commented({ Or: z.array(z.strictObject(comparison)), Next: z.string() }),
]);

const retry = z.strictObject({
  ErrorEquals: z.tuple([z.literal('States.ALL')]),
  IntervalSeconds: z.int(),
  MaxAttempts: z.int(),
});

const state = z.discriminatedUnion('Type', [
  commented({ Type: z.literal('Task'), Resource: z.string(), Retry: z.tuple([retry]), Next: z.string() }),
  commented({ Type: z.literal('Choice'), Choices: z.array(rule), Default: z.string() }),
  commented({ Type: z.literal('Wait'), TimestampPath: field, Next: z.string() }),
  commented({ Type: z.literal('Succeed') }),
  commented({
    Type: z.literal('Fail'),
    Error: z.string(),
    Cause: z.string().optional(),
    CausePath: field.optional(),
  }),
]);

export const definitionSchema = commented({
  StartAt: z.string(),
  /** The stepper sets no such limit. It is a backstop on AWS, later than any slot's deadline. */
  TimeoutSeconds: z.int(),
  States: z.record(z.string(), state),
});

export type Definition = z.infer<typeof definitionSchema>;
export type State = z.infer<typeof state>;

export const SLOT_MACHINE: Definition = definitionSchema.parse(slotMachine);
