import { isUtf8 } from 'node:buffer';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { addressSecret } from '../../../src/domain/feeds/address.ts';
import { outputsSchema, parseOutputs } from '../../../src/hosts/aws/deployment.ts';
import { METRIC_UNITS } from '../../../src/hosts/aws/metric-names.ts';
import { synth } from '../../support/aws/synth.ts';
import { resolveTemplate } from '../../support/aws/template.ts';
import { assembly, settings, webhook } from './shared.ts';

const { template } = assembly;
const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');

const all = (type) =>
  Object.entries(template.Resources)
    .filter(([, { Type }]) => Type === `AWS::${type}`)
    .map(([id, resource]) => ({ id, ...resource }));
const one = (type, name = '') => {
  const found = all(type).filter(({ id }) => id.startsWith(`Slotline${name}`));
  expect(found).toHaveLength(1);
  return found[0];
};
const arnOf = ({ id }) => ({ 'Fn::GetAtt': [id, 'Arn'] });
const joined = (part) => (part['Fn::GetAtt'] ? `<${part['Fn::GetAtt'].join('.')}>` : flat(part));
const flat = (value) => value['Fn::Join']?.[1].map(joined).join('') ?? (value.Ref ? `<${value.Ref}>` : value);

/** Each action that a role has, with the resources it has it on. */
function grantsOf(roleArn) {
  const grants = {};
  for (const { Properties } of all('IAM::Policy')) {
    if (!Properties.Roles.some(({ Ref }) => Ref === roleArn['Fn::GetAtt'][0])) continue;
    for (const { Action, Resource } of Properties.PolicyDocument.Statement) {
      for (const action of [Action].flat())
        grants[action] = [grants[action] ?? [], Resource].flat().map(flat);
    }
  }
  return grants;
}

/** A word that only S3's client, sharp and the HTML parser each hold. */
const HEAVY_PARTS = ['ChecksumSHA256', 'libvips', 'onopentag'];
const heavyPartsOf = (code) =>
  HEAVY_PARTS.filter((word) => readFileSync(join(code, 'index.mjs')).includes(word));

const FUNCTIONS = ['Select', 'DraftCheck', 'Dispatch', 'Keeper', 'Feeds', 'Console'];
const lambda = (name) => one('Lambda::Function', name);
const regional = (service, rest) => `arn:<AWS::Partition>:${service}:<AWS::Region>:<AWS::AccountId>:${rest}`;
const machineArn = () =>
  regional('states', `stateMachine:${one('StepFunctions::StateMachine').Properties.StateMachineName}`);

test('two on-demand tables have the keys that the store uses, and are hard to lose', () => {
  const table = {
    DeletionPolicy: 'Retain',
    Properties: {
      DeletionProtectionEnabled: true,
      PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true },
      BillingMode: 'PAY_PER_REQUEST',
      KeySchema: [
        { AttributeName: 'pk', KeyType: 'HASH' },
        { AttributeName: 'sk', KeyType: 'RANGE' },
      ],
      AttributeDefinitions: ['pk', 'sk'].map((AttributeName) => ({ AttributeName, AttributeType: 'S' })),
    },
  };
  expect(all('DynamoDB::Table')).toMatchObject([table, table]);
});

test("the outputs name the stack's parts", () => {
  const { outputs } = resolveTemplate(template);
  expect(Object.keys(outputs).sort()).toEqual(
    [...Object.keys(outputsSchema.shape), 'AlarmEmail', 'ConsoleUrl', 'FeedsFunction'].sort(),
  );
  expect(parseOutputs(outputs)).toMatchObject({
    KeeperFunction: lambda('Keeper').id,
    BreachAlarm: 'Live-Breach',
    SecretsPrefix: '/slotline/Live',
  });
  expect(() => parseOutputs({ ...outputs, BreachAlarm: undefined })).toThrow('no value for BreachAlarm.');
});

test('the bucket is private, encrypted, reached only over TLS, and outlives a stack that was ever deployed', () => {
  const { id, DeletionPolicy, Properties } = one('S3::Bucket');
  expect(DeletionPolicy).toBe('RetainExceptOnCreate');
  expect(Object.values(Properties.PublicAccessBlockConfiguration)).toEqual([true, true, true, true]);
  expect(Properties.BucketEncryption.ServerSideEncryptionConfiguration).toEqual([
    { ServerSideEncryptionByDefault: { SSEAlgorithm: 'AES256' } },
  ]);
  expect(one('S3::BucketPolicy').Properties).toMatchObject({
    Bucket: { Ref: id },
    PolicyDocument: {
      Statement: [
        { Effect: 'Deny', Action: 's3:*', Condition: { Bool: { 'aws:SecureTransport': 'false' } } },
      ],
    },
  });
});

test.each([
  ['Select', 1_000_000],
  ['Dispatch', 1_000_000],
  ['Keeper', 1_200_000],
])('%s is one small file, with nothing for images', (name, most) => {
  const code = assembly.codeOf(lambda(name));
  expect(readdirSync(code).sort()).toEqual(['index.mjs', 'settings.json']);
  expect(statSync(join(code, 'index.mjs')).size).toBeLessThan(most);
  expect(heavyPartsOf(code)).toEqual([]);
});

test.each(['DraftCheck', 'Console'])('%s carries sharp as WebAssembly, and no native code', (name) => {
  const code = assembly.codeOf(lambda(name));
  expect(heavyPartsOf(code)).toEqual(HEAVY_PARTS);
  const binaries = readdirSync(code, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .filter(({ parentPath, name }) => !isUtf8(readFileSync(join(parentPath, name))));
  // The engine is installed and sharp is bundled, and one version of each fits only the other.
  expect(binaries.map(({ name }) => name)).toEqual([`sharp-wasm32-${sharp.versions.sharp}.node.wasm`]);
});

test.each(FUNCTIONS)('%s has the settings beside it, and its log expires', (name) => {
  const code = assembly.codeOf(lambda(name));
  expect(lambda(name).Properties).toMatchObject({ Runtime: 'nodejs24.x', Architectures: ['arm64'] });
  const destination = { type: 'webhook', url: expect.stringMatching(/^withheld:\w{24}@127\.0\.0\.1:\d+$/) };
  expect(JSON.parse(readFileSync(join(code, 'settings.json'), 'utf8'))).toEqual({
    ...settings,
    feeds: [{ ...settings.feeds[0], url: expect.stringMatching(/\/feed\.xml\?withheld=\w{24}$/) }],
    channels: { ...settings.channels, hooked: { ...settings.channels.hooked, destination } },
  });
  expect(one('Logs::LogGroup', name).Properties.RetentionInDays).toBe(30);
});

test("no file of the assembly holds a webhook's address", () => {
  const files = readdirSync(assembly.out, { recursive: true }).filter((path) => path.endsWith('.json'));
  expect(files.filter((path) => path.endsWith('settings.json'))).not.toEqual([]);
  expect(files.filter((path) => readFileSync(join(assembly.out, path)).includes(webhook.url))).toEqual([]);
});

test("anyone may call the console's function, but only by its URL", () => {
  const FunctionName = arnOf(lambda('Console'));
  expect(one('Lambda::Url').Properties).toEqual({ AuthType: 'NONE', TargetFunctionArn: FunctionName });
  expect(all('Lambda::Permission').map(({ Properties }) => Properties)).toEqual(
    [
      { Action: 'lambda:InvokeFunctionUrl', FunctionUrlAuthType: 'NONE' },
      { Action: 'lambda:InvokeFunction', InvokedViaFunctionUrl: true },
    ].map((permission) => ({ ...permission, FunctionName, Principal: '*' })),
  );
});

test('by default there is no console, no URL and nothing public', () => {
  const plain = readFileSync(join(assembly.out, '../plain/Slotline.template.json'), 'utf8');
  expect(plain.match(/AWS::Lambda::(Function|Url|Permission)/g)).toEqual(
    Array(4).fill('AWS::Lambda::Function'),
  );
  expect(parseOutputs(resolveTemplate(JSON.parse(plain)).outputs)).not.toHaveProperty('ConsoleUrl');
});

test('no policy allows a wildcard action, or every resource', () => {
  const allowed = resolveTemplate(template)
    .all('IAM::Policy')
    .flatMap(({ PolicyDocument }) => PolicyDocument.Statement);
  expect(allowed.flatMap(({ Action }) => Action).join()).not.toContain('*');
  expect(allowed.flatMap(({ Resource }) => Resource)).not.toContain('*');
});

test('alarms and metrics fit the free tier, and each alarm reaches the email and has its runbook entry', () => {
  const topic = { Ref: one('SNS::Topic').id };
  const alarms = all('CloudWatch::Alarm').map(({ Properties }) => Properties);
  expect(Math.max(alarms.length, Object.keys(METRIC_UNITS).length)).toBeLessThanOrEqual(10);
  for (const { AlarmName, AlarmActions } of alarms) {
    expect(AlarmActions).toEqual([topic]);
    expect(read('docs/runbook.md')).toContain(`\n## ${AlarmName.replace('Live-', '')}\n`);
  }
  expect(one('SNS::Subscription').Properties).toEqual({
    Protocol: 'email',
    Endpoint: 'me@example.com',
    TopicArn: topic,
  });
  // CloudWatch could not publish under the account's own key for SNS, and would not say so.
  expect(one('SNS::Topic').Properties.KmsMasterKeyId).toBeUndefined();
});

test("only this account's alarms and the stack's own rule can publish to the topic", () => {
  const inAccount = { StringEquals: { 'aws:SourceAccount': { Ref: 'AWS::AccountId' } } };
  const { Statement } = one('SNS::TopicPolicy').Properties.PolicyDocument;
  expect(Statement.filter(({ Effect }) => Effect === 'Allow')).toMatchObject([
    { Principal: { Service: 'cloudwatch.amazonaws.com' }, Condition: inAccount },
  ]);
  const role = one('IAM::Role', 'Crashes');
  expect(role.Properties.AssumeRolePolicyDocument.Statement).toMatchObject([{ Condition: inAccount }]);
  expect(one('Events::Rule').Properties.Targets).toMatchObject([{ RoleArn: arnOf(role) }]);
  expect(grantsOf(arnOf(role))).toEqual({ 'sns:Publish': [`<${one('SNS::Topic').id}>`] });
});

test('the dashboard shows outcomes, lateness and stock', () => {
  const [{ DashboardBody }] = resolveTemplate(template).all('CloudWatch::Dashboard');
  const metrics = JSON.parse(DashboardBody).widgets.flatMap(({ properties }) => properties.metrics ?? []);
  const shown = Object.keys(METRIC_UNITS).filter((name) => name !== 'KeeperFailures');
  expect(new Set(metrics.map((metric) => metric.slice(0, 4).join(' ')))).toEqual(
    new Set(shown.map((name) => `Slotline ${name} service Live`)),
  );
});

test('cdk-nag and the template validator find nothing', () => {
  const report = JSON.parse(readFileSync(join(assembly.out, 'validation-report.json'), 'utf8'));
  expect(report.pluginReports.flatMap(({ violations }) => violations)).toEqual([]);
  expect(assembly.stderr).toBe('');
});

test("in an app of one's own the construct takes a path, and the checkers still object to what is wrong", () => {
  const { stdout } = assembly;
  expect(stdout).toContain('Refused: Validation failed.');
  expect(new Set(stdout.match(/(?<=^ +Mine\/)\w+/gm)), stdout).toEqual(new Set(['Misspelt', 'Bare']));
});

test('the state machine is the definition file, with each placeholder a function that it may invoke', () => {
  const { DefinitionString, DefinitionSubstitutions, RoleArn } = one(
    'StepFunctions::StateMachine',
  ).Properties;
  expect(DefinitionString).toBe(read('statemachines/slot.asl.json'));
  const placeholders = DefinitionString.match(/(?<=\$\{)\w+/g);
  expect(DefinitionSubstitutions).toEqual(
    Object.fromEntries(placeholders.map((name) => [name, arnOf(lambda(name.replace('FunctionArn', '')))])),
  );
  expect(grantsOf(RoleArn)).toEqual({ 'lambda:InvokeFunction': Object.values(DefinitionSubstitutions) });
});

test.each(FUNCTIONS)('%s may do what it needs and no more', (name) => {
  const log = [arnOf(one('Logs::LogGroup', name))];
  const tables = all('DynamoDB::Table').map(arnOf);
  const parameters = (branch) => regional('ssm', `parameter/slotline/Live/${branch}/*`);
  const schedules = [regional('scheduler', `schedule/${one('Scheduler::ScheduleGroup').Properties.Name}/*`)];
  expect(one('IAM::Role', `${name}Role`).Properties.ManagedPolicyArns).toBeUndefined();
  expect(grantsOf(lambda(name).Properties.Role)).toEqual({
    'logs:CreateLogStream': log,
    'logs:PutLogEvents': log,
    'dynamodb:GetItem': tables,
    'dynamodb:Query': tables,
    'dynamodb:PutItem': tables,
    'dynamodb:DeleteItem': tables,
    'dynamodb:ConditionCheckItem': tables,
    'sns:Publish': [`<${one('SNS::Topic').id}>`],
    ...(['Feeds', 'Console'].includes(name)
      ? { 'ssm:GetParameter': [parameters('passwords').replace('*', addressSecret(settings.feeds[0].url))] }
      : {
          'ssm:GetParameter': [parameters('passwords'), parameters('state')],
          'ssm:PutParameter': [parameters('state')],
        }),
    ...(name === 'Console' && { 's3:PutObject': [`<${one('S3::Bucket').id}.Arn>/*`] }),
    ...(['DraftCheck', 'Dispatch', 'Console'].includes(name) && {
      's3:GetObject': [`<${one('S3::Bucket').id}.Arn>/*`],
      's3:ListBucket': [arnOf(one('S3::Bucket'))],
    }),
    ...(['Keeper', 'Feeds', 'Console'].includes(name) && {
      'states:StartExecution': [machineArn()],
      'scheduler:CreateSchedule': schedules,
      'scheduler:UpdateSchedule': schedules,
      'scheduler:DeleteSchedule': schedules,
      'iam:PassRole': [arnOf(one('IAM::Role', 'Timers'))],
    }),
  });
});

test("only the stack's own schedules get the role that starts slots and writes dead letters", () => {
  const role = one('IAM::Role', 'Timers');
  expect(role.Properties.AssumeRolePolicyDocument.Statement).toMatchObject([
    {
      Principal: { Service: 'scheduler.amazonaws.com' },
      Condition: { StringEquals: { 'aws:SourceArn': arnOf(one('Scheduler::ScheduleGroup')) } },
    },
  ]);
  expect(grantsOf(arnOf(role))).toEqual({
    'states:StartExecution': [machineArn()],
    'sqs:SendMessage': [arnOf(one('SQS::Queue'))],
  });
});

test.each(['Keeper', 'Feeds'])(
  '%s runs every minute, once the state machine and the schedule group exist',
  (name) => {
    const { Properties, DependsOn } = one('Scheduler::Schedule', name);
    const keeper = arnOf(lambda(name));
    expect(Properties).toMatchObject({ ScheduleExpression: 'rate(1 minute)', Target: { Arn: keeper } });
    expect(grantsOf(Properties.Target.RoleArn)['lambda:InvokeFunction']).toContainEqual(keeper);
    expect(DependsOn).toEqual(
      expect.arrayContaining([one('StepFunctions::StateMachine').id, one('Scheduler::ScheduleGroup').id]),
    );
  },
);

test('no resource depends on itself, by any path', () => {
  const { Resources } = template;
  const ids = Object.keys(Resources);
  const needs = (id) => ids.filter((other) => JSON.stringify(Resources[id]).includes(`"${other}"`));
  // An inline policy is named after its own resource, which is no dependency.
  const waiting = new Map(ids.map((id) => [id, needs(id).filter((other) => other !== id)]));
  for (let round = 0; round < ids.length; round++) {
    for (const [id, others] of waiting) if (!others.some((other) => waiting.has(other))) waiting.delete(id);
  }
  expect([...waiting.keys()]).toEqual([]);
});

const channel = (destination) => ({ timezone: 'UTC', slots: ['09:00'], destination });

test('a folder destination is refused, and nothing is written', async () => {
  const refused = await synth({ channels: { articles: channel({ type: 'folder', path: 'site' }) } });
  onTestFinished(refused.remove);
  expect(refused.code).toBe(2);
  expect(refused.stderr).toMatch(
    /^slotline.yaml: channels.articles.destination: a folder cannot be used on AWS.*\n$/,
  );
  expect(existsSync(refused.out)).toBe(false);
});
