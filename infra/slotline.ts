import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ArnFormat, CfnOutput, Duration, Names, Stack } from 'aws-cdk-lib';
import { PolicyStatement } from 'aws-cdk-lib/aws-iam';
import type { FunctionUrl, Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda';
import type { Topic } from 'aws-cdk-lib/aws-sns';
import type { StateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import { Construct } from 'constructs';
import type { Deployment, StackOutputs } from '../src/hosts/aws/deployment.ts';
import { CONSOLE_FUNCTION, serveConsole } from './console.ts';
import { SlotlineFunction, type SlotlineFunctionProps } from './function.ts';
import { Images } from './images.ts';
import { keeperSchedule } from './keeper-schedule.ts';
import { type Alarms, defineAlarms } from './monitoring/alarms.ts';
import { watchCrashes } from './monitoring/crashes.ts';
import { dashboard } from './monitoring/dashboard.ts';
import { alarmTopic } from './monitoring/topic.ts';
import { grantFeedAddresses, grantSecrets, secretsPrefix } from './secrets.ts';
import { deployableSettings } from './settings.ts';
import { slotStateMachine, type Tasks } from './state-machine.ts';
import { Tables } from './tables.ts';
import { Timers } from './timers.ts';

export interface SlotlineProps {
  /** The path of slotline.yaml or of its folder, or its contents as a plain object. */
  settings: unknown;
  /** A folder that holds `<function>/index.mjs`, with the built `console` beside it. By default, the package's own. */
  bundles?: string;
}

const PACKAGED_BUNDLES = fileURLToPath(new URL('../functions', import.meta.url));

/** A step may make several requests to a destination that lets each run to its timeout. */
const STEP_TIMEOUT = Duration.minutes(2);
/** Preparing makes more of them: a thread may have a card, ten images or a video in each post. */
const DRAFT_TIMEOUT = Duration.minutes(5);
/** A first round writes two days of schedules for every channel. Rounds that overlap are harmless. */
const KEEPER_TIMEOUT = Duration.minutes(5);
/** A video has half an hour's start on its slot. */
const VIDEOS_INTERVAL = Duration.minutes(5);

/** The whole of Slotline. A stack holds at most one, since `--aws` finds it by the stack's name and outputs. */
export class Slotline extends Construct {
  readonly deployment: Deployment;
  readonly tables: Tables;
  readonly images: Images;
  readonly timers: Timers;
  readonly functions: Tasks & { keeper: LambdaFunction };
  readonly stateMachine: StateMachine;
  /** Alarms and notices go here. Subscribe to it for anything but email. */
  readonly topic: Topic;
  readonly alarms: Alarms;
  /** Reads the feeds, if the settings have any. It waits on strangers' servers, so it can read no login. */
  readonly feeds?: LambdaFunction;
  /** Only with `aws.console: true`. */
  readonly console?: { function: LambdaFunction; url: FunctionUrl };

  constructor(scope: Construct, id: string, { settings: given, bundles = PACKAGED_BUNDLES }: SlotlineProps) {
    const { source, settings } = deployableSettings(given);
    super(scope, id);
    const stack = Stack.of(this);

    // The state machine refers to the functions, so they cannot refer to it. They get an ARN made from its name.
    const machineName = Names.uniqueResourceName(this, { maxLength: 80, separator: '-' });
    const stateMachineArn = stack.formatArn({
      service: 'states',
      resource: 'stateMachine',
      resourceName: machineName,
      arnFormat: ArnFormat.COLON_RESOURCE_NAME,
    });

    this.tables = new Tables(this, 'Tables');
    this.images = new Images(this, 'Images');
    this.timers = new Timers(this, 'Timers', { stateMachineArn });
    this.topic = alarmTopic(this, settings.aws.email);
    this.deployment = {
      SlotTable: this.tables.slots.tableName,
      QueueTable: this.tables.queue.tableName,
      ImageBucket: this.images.bucket.bucketName,
      StateMachineArn: stateMachineArn,
      ScheduleGroup: this.timers.group.scheduleGroupName,
      SchedulerRoleArn: this.timers.role.roleArn,
      DeadLetterQueueArn: this.timers.deadLetters.queueArn,
      SecretsPrefix: secretsPrefix(stack),
    };

    const AlarmTopicArn = this.topic.topicArn;
    const environment = { ...this.deployment, AlarmTopicArn, StackName: stack.stackName };
    const define = (id: string, file: string, own?: Partial<SlotlineFunctionProps>) => {
      const props = {
        bundle: join(bundles, file),
        settings: source,
        environment,
        timeout: STEP_TIMEOUT,
        ...own,
      };
      const defined = new SlotlineFunction(this, id, props);
      this.tables.grantUse(defined.role);
      // Whichever function commits a notice delivers it.
      defined.role.addToPolicy(new PolicyStatement({ actions: ['sns:Publish'], resources: [AlarmTopicArn] }));
      return defined;
    };
    const select = define('Select', 'select');
    const dispatch = define('Dispatch', 'dispatch');
    const keeper = define('Keeper', 'keeper', { timeout: KEEPER_TIMEOUT });
    this.timers.grantSet(keeper.role);
    const draftCheck = define('DraftCheck', 'draft-check', { timeout: DRAFT_TIMEOUT, sharp: true });
    for (const { role } of [draftCheck, dispatch]) this.images.grantRead(role);
    // Even select and the keeper log in, to settle a send that was left in doubt.
    for (const { role } of [select, draftCheck, dispatch, keeper]) grantSecrets(role);
    this.functions = {
      select: select.function,
      draftCheck: draftCheck.function,
      dispatch: dispatch.function,
      keeper: keeper.function,
    };
    this.stateMachine = slotStateMachine(this, machineName, this.functions);

    // No reference says so, but the keeper's first round needs both to be ready.
    keeperSchedule(this, 'KeeperSchedule', keeper.function, this.timers.group).node.addDependency(
      this.stateMachine,
      this.timers,
    );

    if ([...settings.channels.values()].some(({ rules }) => rules.fields.video === 'sends')) {
      keeperSchedule(this, 'VideosSchedule', draftCheck.function, this.timers.group, VIDEOS_INTERVAL);
    }

    if (settings.feeds.length > 0) {
      const feeds = define('Feeds', 'feeds', { timeout: KEEPER_TIMEOUT, memorySize: 1024 });
      // Where labels pin, a new entry's slot gets its timer at once.
      this.timers.grantSet(feeds.role);
      grantFeedAddresses(feeds.role, settings.feeds);
      this.feeds = feeds.function;
      keeperSchedule(this, 'FeedsSchedule', feeds.function, this.timers.group).node.addDependency(
        this.stateMachine,
        this.timers,
      );
    }

    if (settings.aws.console) {
      const served = define('Console', 'console', {
        ...CONSOLE_FUNCTION,
        pages: join(bundles, '../console'),
      });
      grantFeedAddresses(served.role, settings.feeds);
      this.console = { function: served.function, url: serveConsole(served, this) };
    }

    const crashes = watchCrashes(this, this.stateMachine, this.topic);
    this.alarms = defineAlarms(this, { topic: this.topic, timers: this.timers, crashes });
    dashboard(this, this.alarms);

    const outputs: StackOutputs = {
      ...this.deployment,
      AlarmTopicArn,
      KeeperFunction: keeper.function.functionName,
      BreachAlarm: this.alarms.breach.alarmName,
      DeadLetterQueueUrl: this.timers.deadLetters.queueUrl,
      ...(settings.aws.email && { AlarmEmail: settings.aws.email }),
      ...(this.feeds && { FeedsFunction: this.feeds.functionName }),
      ...(this.console && { ConsoleUrl: this.console.url.url }),
    };
    for (const [key, value] of Object.entries(outputs)) new CfnOutput(this, `${key}Output`, { key, value });
  }
}
