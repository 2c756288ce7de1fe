import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SchedulerClient } from '@aws-sdk/client-scheduler';
import { SFNClient } from '@aws-sdk/client-sfn';
import { SSMClient } from '@aws-sdk/client-ssm';
import { onTestFinished, vi } from 'vitest';
import { deployableSettings } from '../../infra/settings.ts';
import { runCli } from '../../src/faces/cli/program.ts';
import { s3Media } from '../../src/hosts/aws/media.ts';
import { awsRuntime } from '../../src/hosts/aws/runtime.ts';
import { runState, stepsOn } from '../../src/hosts/local/stepper.ts';
import { keep } from '../../src/keeper/round.ts';
import { readSettings } from '../../src/settings/file.ts';
import { saveDeployedSettings } from '../../src/store/rows/heartbeat.ts';
import { actionsOf, isForBucket } from './aws/admin/actions.ts';
import { xml } from './aws/admin/query.ts';
import { bucketAdmin, cloudFormation, sts, subscriptions, tableAdmin } from './aws/admin/services.ts';
import { deployment } from './aws/deployment.ts';
import { serveAws } from './aws/endpoint.ts';
import { openS3 } from './aws/s3.ts';
import { openScheduler } from './aws/scheduler.ts';
import { openSsm } from './aws/ssm.ts';
import { openStepFunctions } from './aws/step-functions.ts';
import { freshBluesky } from './bluesky.ts';
import { openCli } from './cli.ts';
import { clientConfig, inProcessHandler, openDynamo, serviceError } from './dynamo.ts';

export const BOOTSTRAP = '/cdk-bootstrap/hnb659fds/version';

const OUTPUTS = {
  ...deployment,
  KeeperFunction: 'keeper',
  AlarmTopicArn: 'arn:aws:sns:us-east-1:123456789012:alarms',
  BreachAlarm: 'Slotline-Breach',
  DeadLetterQueueUrl: 'http://127.0.0.1:1/123456789012/dead-letters',
};

const json = (respond) => ({ requestHandler: inProcessHandler(respond) });

/** Gives `other` the requests that it knows, and leaves the rest to the stand-in. */
const divert = (standIn, knows, other) => ({
  requestHandler: { handle: (request) => (knows(request) ? other : standIn).requestHandler.handle(request) },
});
const extend = (standIn, knows, respond) => divert(standIn, knows, json(respond));
const targets = (pattern) => (request) => pattern.test(request.headers['x-amz-target']);

/**
 * The command line beside an AWS account of stand-ins, which the real SDK reaches on loopback. The stack's functions
 * are the real steps, and run whenever a command sleeps. A test changes the account through `cloud`.
 */
export async function openAwsCli({ deployed = true, aws = { email: 'me@example.com' }, channel = {} } = {}) {
  const bluesky = await freshBluesky();
  const settingsWith = (changes = {}, more = {}) =>
    JSON.stringify({
      channels: {
        posts: { timezone: 'Asia/Tokyo', slots: ['09:00', '18:00'], destination: bluesky.target, ...changes },
      },
      ...(aws && { aws }),
      ...more,
    });
  const { cwd, clock, write } = openCli({ 'slotline.yaml': settingsWith(channel) });

  const cloud = {
    stackName: undefined,
    status: 'CREATE_COMPLETE',
    account: '123456789012',
    description: '',
    tags: {},
    outputs: {},
    template: { Resources: {} },
    resources: [],
    tables: new Map([OUTPUTS.SlotTable, OUTPUTS.QueueTable].map((name) => [name, true])),
    buckets: new Set([OUTPUTS.ImageBucket]),
    /** Each address, with its subscription's ARN or the word that SNS gives in its place. */
    subscribers: { 'me@example.com': `${OUTPUTS.AlarmTopicArn}:1` },
    /** The IAM actions that the commands' requests have needed. */
    actions: new Set(),
    deadLetters: 0,
    alarm: { state: 'OK', action: 'Successfully executed action', history: [] },
    notices: [],
    cdk: { calls: [], code: 0, onFailure() {} },
    regions: new Set(),
    /** Sees each of the command's requests first, and may give another service to answer it. */
    refuse: (_service, _request) => undefined,
    /** The same for the functions' requests to Parameter Store. */
    refuseFunctions: () => undefined,
    /** What Scheduler does with the schedules that are due. */
    fire: () => scheduler.fireDue(),
  };
  const dynamo = openDynamo();
  const stepFunctions = openStepFunctions();
  const scheduler = openScheduler({ stepFunctions, now: clock.now });
  const ssm = openSsm();
  const s3 = openS3([OUTPUTS.ImageBucket]);
  ssm.parameters.set(BOOTSTRAP, { Type: 'String', Value: '30' });
  await Promise.all([OUTPUTS.SlotTable, OUTPUTS.QueueTable].map(dynamo.createTable));

  const guardedSsm = {
    handle: (request) => (cloud.refuseFunctions() ?? ssm).requestHandler.handle(request),
  };
  const functions = {};
  /** An earlier release deployed the settings as they were written. */
  function install({ settings, source } = deployableSettings(cwd)) {
    const { stackName, email } = settings.aws;
    const outputs = { ...OUTPUTS, ...(email && { AlarmEmail: email }) };
    Object.assign(cloud, { stackName, status: 'CREATE_COMPLETE', tags: { slotline: 'stack' }, outputs });
    const runtime = awsRuntime({
      deployment,
      settings,
      clock,
      media: s3Media(clientConfig(s3.requestHandler)),
      clients: {
        dynamodb: dynamo.client,
        scheduler: new SchedulerClient(clientConfig(scheduler.requestHandler)),
        sfn: new SFNClient(clientConfig(stepFunctions.requestHandler)),
        ssm: new SSMClient(clientConfig(guardedSsm)),
      },
      observer: {
        transition(_, { to }) {
          if (to === 'breached' && cloud.alarm.action) cloud.alarm.history.push(cloud.alarm.action);
        },
        notify: async (notice) => void cloud.notices.push(notice),
        error: (message, cause) => Promise.reject(new Error(message, { cause })),
      },
    });
    Object.assign(functions, { runtime, source });
  }

  async function keeper() {
    const { runtime, source } = functions;
    await saveDeployedSettings(runtime.store, source);
    return keep(runtime);
  }

  async function advance(execution) {
    execution.cursor ??= { input: JSON.parse(execution.input), wakeAt: 0 };
    while (execution.status === 'RUNNING' && execution.cursor.wakeAt <= clock.now()) {
      const next = await runState(execution.cursor, stepsOn(functions.runtime));
      Object.assign(execution, 'status' in next ? next : { cursor: next });
    }
  }

  async function runUntil(time) {
    do {
      clock.set(Math.max(clock.now(), Math.min(time, clock.now() + 1000)));
      cloud.fire();
      for (const execution of stepFunctions.executions) await advance(execution);
    } while (clock.now() < time);
  }

  const services = {
    dynamodb: divert(dynamo, targets(/Table$/), tableAdmin(cloud)),
    s3: divert(s3, isForBucket, bucketAdmin(cloud, s3.objects)),
    scheduler: extend(
      scheduler,
      ({ method }) => method === 'GET',
      ({ request: { path, query } }) => {
        const schedule = scheduler.schedules.get(`${query.groupName}/${path.split('/').at(-1)}`);
        if (schedule) return schedule;
        throw Object.assign(serviceError('ResourceNotFoundException', 'No schedule'), { statusCode: 404 });
      },
    ),
    states: extend(stepFunctions, targets(/(Describe|Stop)Execution/), ({ op, input }) => {
      const found = stepFunctions.executions.find(({ executionArn }) => executionArn === input.executionArn);
      if (!found) throw serviceError('ExecutionDoesNotExist', 'No execution');
      if (op === 'StopExecution') found.status = 'ABORTED';
      return found;
    }),
    ssm: extend(ssm, targets(/DeleteParameters|ByPath/), ({ input: { Names, Path } }) => {
      if (Names?.length > 10) throw serviceError('ValidationException', 'At most 10 names');
      if (Names) return { DeletedParameters: Names.filter((name) => ssm.parameters.delete(name)) };
      const found = [...ssm.parameters.keys()].filter((name) => name.startsWith(`${Path}/`));
      return { Parameters: found.map((Name) => ({ Name })) };
    }),
    lambda: json(keeper),
    sqs: json(() => ({ Attributes: { ApproximateNumberOfMessages: String(cloud.deadLetters) } })),
    monitoring: json(({ op }) =>
      op === 'DescribeAlarms'
        ? { MetricAlarms: [{ StateValue: cloud.alarm.state }] }
        : { AlarmHistoryItems: cloud.alarm.history.map((HistorySummary) => ({ HistorySummary })) },
    ),
    sns: subscriptions(cloud),
    sts: sts(cloud),
    cloudformation: cloudFormation(cloud, () => scheduler.schedules.clear()),
  };
  const guarded = Object.entries(services).map(([name, service]) => {
    function handle(request) {
      cloud.regions.add(request.headers.authorization.split('/')[2]);
      for (const action of actionsOf(name, request)) cloud.actions.add(action);
      return (cloud.refuse(name, request) ?? service).requestHandler.handle(request);
    }
    return [name, { requestHandler: { handle } }];
  });

  const endpoint = await serveAws(Object.fromEntries(guarded));
  // The SDK reads the process's own environment, in which nothing of a developer's account may be left.
  for (const name of Object.keys(process.env)) if (name.startsWith('AWS_')) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(endpoint.env)) vi.stubEnv(name, value);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    return endpoint.close();
  });

  async function cdk(args, { cwd: assembly, env, output }) {
    cloud.cdk.calls.push({ args, env });
    output.write(`cdk ${args[0]} is running\n`);
    if (cloud.cdk.code !== 0) cloud.cdk.onFailure();
    if (args[0] !== 'deploy' || cloud.cdk.code !== 0) return cloud.cdk.code;
    const read = (name) => JSON.parse(readFileSync(join(assembly, name), 'utf8'));
    install();
    cloud.template = read('Slotline.template.json');
    cloud.tags = read('manifest.json').artifacts.Slotline.properties.tags;
    return 0;
  }

  const terminal = { cwd, env: {}, stdin: undefined, cdk, clock: { now: clock.now, sleepUntil: runUntil } };
  async function slotline(...args) {
    const result = { stdout: '', stderr: '' };
    const output = (name) => ({ write: (text) => (result[name] += text) });
    const code = await runCli(args, { ...terminal, stdout: output('stdout'), stderr: output('stderr') });
    return { code, ...result };
  }

  if (deployed) {
    install(deployed === 'as written' ? readSettings(cwd) : undefined);
    await keeper();
  }
  return {
    ...bluesky,
    cwd,
    clock,
    write,
    terminal,
    cloud,
    dynamo,
    keeper,
    runUntil,
    slotline,
    json: async (...args) => JSON.parse((await slotline(...args, '--json')).stdout),
    changeSettings: (...changes) => write('slotline.yaml', settingsWith(...changes)),
    givePassword: (password = bluesky.account.password) => {
      terminal.env[bluesky.target.passwordEnv] = password;
    },
    images: s3.objects,
    parameters: ssm.parameters,
    schedules: scheduler.schedules,
    executions: stepFunctions.executions,
    deliver: scheduler.deliver,
  };
}

/** A service that answers every request with this error. */
export const refusing = (type, message) =>
  json(() => {
    throw serviceError(type, message);
  });

export const refusingInXml = (Code, Message) => xml(() => ({ Error: { Code, Message } }));

export const answering = (reply) => json(() => reply);
