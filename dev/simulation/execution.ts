import { readFileSync } from 'node:fs';
import * as z from 'zod';
import { MINUTE, SECOND } from '../../src/domain/time.ts';
import { dispatch } from '../../src/steps/dispatch.ts';
import { draftCheck } from '../../src/steps/draft-check.ts';
import type { StepResult } from '../../src/steps/next-step.ts';
import { select } from '../../src/steps/select.ts';
import { Actor } from './actor.ts';
import { runtimeFor } from './runtime.ts';
import type { World } from './world.ts';

// The local engine's interpreter waits on real timers and drops the delays of a Retry, so the definition is read
// here instead. The schema is strict: a field that this file would ignore stops the simulation.

const STEPS = { SelectFunctionArn: select, DraftCheckFunctionArn: draftCheck, DispatchFunctionArn: dispatch };

const stateOf = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.strictObject({ Comment: z.string().optional(), ...shape });

const task = stateOf({
  Type: z.literal('Task'),
  Resource: z
    .string()
    .transform((placeholder) => placeholder.slice(2, -1))
    .pipe(z.enum(['SelectFunctionArn', 'DraftCheckFunctionArn', 'DispatchFunctionArn'])),
  Retry: z.tuple([
    z.strictObject({
      ErrorEquals: z.tuple([z.literal('States.ALL')]),
      IntervalSeconds: z.int(),
      MaxAttempts: z.int(),
    }),
  ]),
  Next: z.string(),
});

const rule = z.strictObject({ Variable: z.literal('$.next'), StringEquals: z.string(), Next: z.string() });

const anyState = z.discriminatedUnion('Type', [
  task,
  stateOf({ Type: z.literal('Choice'), Choices: z.array(rule), Default: z.string() }),
  stateOf({ Type: z.literal('Wait'), TimestampPath: z.literal('$.wakeAt'), Next: z.string() }),
  z.object({ Type: z.enum(['Succeed', 'Fail']) }),
]);

const definition = z
  .object({ StartAt: z.string(), States: z.record(z.string(), anyState) })
  .parse(JSON.parse(readFileSync(new URL('../../statemachines/slot.asl.json', import.meta.url), 'utf8')));

/** One execution of the state machine, as Step Functions would run it. */
export async function execute(world: World, name: string, slotId: string): Promise<void> {
  const { timeline, weather, random, journal } = world;
  const who = name.replace(/^.*T/, '');
  let output: StepResult | undefined;
  journal.count('work: executions');

  for (let current = definition.StartAt; ; ) {
    const state = definition.States[current];
    if (!state) return journal.fail('error', `The definition has no state called ${current}.`);
    switch (state.Type) {
      case 'Task':
        output = weather.strikes('aborted execution', who)
          ? undefined
          : await invoke(world, state, `${who} ${current}`, slotId);
        if (output) current = state.Next;
        else if (!weather.strikes('redrive', who)) return;
        else await timeline.sleep(random.spread(SECOND, 10 * MINUTE));
        break;
      case 'Choice':
        current = state.Choices.find((each) => each.StringEquals === output?.next)?.Next ?? state.Default;
        break;
      case 'Wait':
        await timeline.at(Math.floor(Date.parse(output?.wakeAt ?? '') / SECOND) * SECOND);
        current = state.Next;
        break;
      default:
        return journal.count(`executions ended: ${current}`);
    }
  }
}

async function invoke(
  world: World,
  { Resource, Retry: [retry] }: z.infer<typeof task>,
  who: string,
  slotId: string,
) {
  for (let retries = 0; ; retries++) {
    await world.timeline.sleep(world.random.spread(5, 100));
    const actor = new Actor(world, who, { slotId });
    const output = await actor.run(() => STEPS[Resource](runtimeFor(actor), slotId));
    if (output || retries === retry.MaxAttempts) return output;
    await world.timeline.sleep(world.weather.lasts(retry.IntervalSeconds * SECOND * 2 ** retries));
  }
}
