import * as z from 'zod';
import { Failure } from '../../domain/errors.ts';

const name = z.string().min(1);

const deploymentSchema = z.object({
  SlotTable: name,
  QueueTable: name,
  ImageBucket: name,
  StateMachineArn: name,
  ScheduleGroup: name,
  SchedulerRoleArn: name,
  DeadLetterQueueArn: name,
  SecretsPrefix: name,
});

const environmentSchema = deploymentSchema.extend({ AlarmTopicArn: name, StackName: name });

export const outputsSchema = deploymentSchema.extend({
  AlarmTopicArn: name,
  /** The function's name. */
  KeeperFunction: name,
  /** The alarm's name. */
  BreachAlarm: name,
  DeadLetterQueueUrl: name,
});

/** A stack has these only if its settings ask for them. */
const allOutputsSchema = outputsSchema.extend({
  ConsoleUrl: name.optional(),
  FeedsFunction: name.optional(),
  AlarmEmail: name.optional(),
});

/** Where a stack's parts are. The functions' environment and the stack's outputs both hold these keys. */
export type Deployment = z.infer<typeof deploymentSchema>;
export type FunctionEnvironment = z.infer<typeof environmentSchema>;
export type StackOutputs = z.infer<typeof allOutputsSchema>;

/** What marks a stack that holds Slotline and nothing else, and which a command may therefore replace or remove. */
export const OWN_STACK = {
  tag: { Key: 'slotline', Value: 'stack' },
  description: 'Slotline: fills every publishing slot, on time and once.',
};

/** Settings outgrow Lambda's 4 KB of environment, so they travel as this file, beside each function's code. */
export const DEPLOYED_SETTINGS = 'settings.json';
/** The folder of the console's files, beside its function's code. Nothing outside it is served. */
export const DEPLOYED_PAGES = 'pages';

const parserOf =
  <T>(schema: z.ZodType<T>) =>
  (values: Record<string, string | undefined>): T => {
    const result = schema.safeParse(values);
    if (result.success) return result.data;
    const missing = result.error.issues.map(({ path }) => path.join('.')).join(', ');
    throw new Failure('usage', `The stack gives no value for ${missing}. Deploy it again.`);
  };

export const parseEnvironment = parserOf(environmentSchema);
export const parseOutputs = parserOf(allOutputsSchema);
