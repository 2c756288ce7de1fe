import { embeddedPoints, isRinging } from './cloudwatch.ts';
import { matchesPattern } from './event-pattern.ts';
import { openFunction, sharedClock } from './lambda.ts';
import { openMachine } from './machine.ts';
import { openServices } from './services.ts';
import { resolveTemplate } from './template.ts';

const MINUTE = 60_000;
const roleName = (roleArn) => roleArn.split('/').at(-1);

/**
 * A synthesised stack at work, on a virtual clock that starts on a whole minute. Nothing is taken from the source
 * tree: the code, its environment, the definition, the tables, the rule and the alarms are the cloud assembly's.
 */
export async function openAccount(assembly, start) {
  const stack = resolveTemplate(assembly.template);
  const clock = sharedClock(Date.parse(start));
  const [calls, logs, points, invocations] = [[], [], [], []];
  const services = await openServices(stack, { clock, calls, onCall: (call) => account.onCall(call) });
  const { scheduler, states, sns } = services;
  const record = (caller, service, op, input) => calls.push({ caller, service, op, input, at: clock.now() });
  const emit = (namespace, name, dimensions, value = 1) =>
    points.push({ namespace, name, dimensions, value, at: clock.now() });

  const functions = new Map(stack.all('Lambda::Function').map((resource) => [resource.Arn, host(resource)]));
  function host(resource) {
    const group = stack.all('Logs::LogGroup').find(({ Ref }) => Ref === resource.LoggingConfig.LogGroup);
    function onLine(text) {
      record(roleName(resource.Role), 'logs', 'PutLogEvents', { resource: group.Arn, text });
      const line = JSON.parse(text);
      logs.push(line);
      for (const { namespace, name, dimensions, value } of embeddedPoints(line))
        emit(namespace, name, dimensions, value);
    }
    const code = assembly.codeOf({ Properties: resource });
    return { resource, ...openFunction(resource, { code, env: services.env, clock, onLine }) };
  }

  async function invoke(roleArn, functionArn, input) {
    record(roleName(roleArn), 'lambda', 'InvokeFunction', { resource: functionArn });
    const { resource, invoke } = functions.get(functionArn);
    const [at, first] = [clock.now(), calls.length];
    try {
      return await invoke(input);
    } finally {
      invocations.push({ resource, at, slept: clock.now() - at, calls: calls.slice(first) });
    }
  }

  const [machine] = stack.all('StepFunctions::StateMachine');
  const step = openMachine(machine, (functionArn, input) => invoke(machine.RoleArn, functionArn, input));

  function announce({ stateMachineArn, name, status, error = null }) {
    const detail = { stateMachineArn, name, status, error };
    const event = { source: 'aws.states', 'detail-type': 'Step Functions Execution Status Change', detail };
    for (const { Ref, EventPattern, Targets } of stack.all('Events::Rule')) {
      if (!matchesPattern(EventPattern, event)) continue;
      emit('AWS/Events', 'TriggeredRules', { RuleName: Ref });
      for (const { Arn: TopicArn, RoleArn, InputTransformer } of Targets) {
        const field = (_, key) => detail[InputTransformer.InputPathsMap[key].replace('$.detail.', '')];
        record(roleName(RoleArn), 'sns', 'Publish', { TopicArn });
        sns.messages.push({
          TopicArn,
          Message: JSON.parse(InputTransformer.InputTemplate).replace(/<(.+?)>/g, field),
        });
      }
    }
  }

  /** Executions that are due take turns, a state each, so that two of one slot interleave. */
  async function runExecutions() {
    const isDue = ({ status, wakeAt = 0 }) => status === 'RUNNING' && wakeAt <= clock.now();
    while (states.executions.some(isDue)) {
      for (const execution of states.executions.filter(isDue)) {
        if ((await step(execution)).status !== 'RUNNING') announce(execution);
      }
    }
  }

  function fire(schedule) {
    const { GroupName, Target } = schedule;
    const caller = roleName(Target.RoleArn);
    const before = scheduler.deadLetters.length;
    record(caller, 'states', 'StartExecution', { stateMachineArn: JSON.parse(Target.Input).StateMachineArn });
    scheduler.deliver(schedule);
    if (scheduler.deadLetters.length === before) return;
    const { Arn, QueueName } = stack.all('SQS::Queue').find(({ Arn }) => Arn === Target.DeadLetterConfig.Arn);
    record(caller, 'sqs', 'SendMessage', { resource: Arn });
    emit('AWS/Scheduler', 'InvocationDroppedCount', { ScheduleGroup: GroupName });
    emit('AWS/SQS', 'ApproximateNumberOfMessagesVisible', { QueueName }, scheduler.deadLetters.length);
  }

  const [{ Target: keeper }] = stack.all('Scheduler::Schedule');
  const runKeeper = (input = JSON.parse(keeper.Input)) => invoke(keeper.RoleArn, keeper.Arn, input);
  let nextMinute = clock.now();

  async function everyMinute() {
    nextMinute += MINUTE;
    // As with any asynchronous call, a failure reaches only the log.
    if (account.keeperRuns) await runKeeper().catch(() => {});
    for (const alarm of stack
      .all('CloudWatch::Alarm')
      .filter((each) => isRinging(each, points, clock.now()))) {
      account.rung.add(alarm.AlarmName.split('-').at(-1));
      for (const TopicArn of alarm.AlarmActions)
        record('cloudwatch.amazonaws.com', 'sns', 'Publish', { TopicArn });
    }
  }

  /** Scheduler is always as late as it may be. */
  const firesAt = ({ ScheduleExpression }) => Date.parse(`${ScheduleExpression.slice(3, -1)}Z`) + MINUTE;

  async function runUntil(time) {
    const end = Date.parse(time);
    for (;;) {
      const waits = states.executions
        .filter(({ status }) => status === 'RUNNING')
        .map(({ wakeAt = 0 }) => wakeAt);
      const next = Math.min(nextMinute, ...waits, ...[...scheduler.schedules.values()].map(firesAt));
      if (next > end) return clock.advanceTo(end);
      clock.advanceTo(next);
      for (const schedule of [...scheduler.schedules.values()]) if (firesAt(schedule) <= next) fire(schedule);
      await runExecutions();
      if (nextMinute <= next) await everyMinute();
    }
  }

  const coldStart = () => Promise.all([...functions.values()].map(({ stop }) => stop()));
  const account = {
    ...{ stack, clock, services, calls, logs, points, invocations },
    ...{ runUntil, runKeeper, fire, announce, coldStart },
    /** The short names of the alarms that have rung so far. */
    rung: new Set(),
    keeperRuns: true,
    /** Replace it to have a service fail a call. */
    onCall() {},
    invoke: (id, input) =>
      [...functions.values()].find(({ resource }) => resource.id.includes(id)).invoke(input),
    execution: (name) => states.executions.find((execution) => execution.name === name),
    close: () => coldStart().then(services.close),
  };
  return account;
}
