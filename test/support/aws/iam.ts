import { ACCOUNT, arn } from './template.ts';

export const ITEM_ACTIONS = {
  Put: 'PutItem',
  Update: 'UpdateItem',
  Delete: 'DeleteItem',
  ConditionCheck: 'ConditionCheckItem',
};

const onTable = (op, { TableName }) => ({
  action: `dynamodb:${op}`,
  resource: arn('dynamodb', `table/${TableName}`),
});

/** The permissions that a call needs, by the Service Authorization Reference. */
function needsOf({ service, op, input, missing }) {
  const on = (resource) => [{ action: `${service}:${op}`, resource }];
  switch (service) {
    case 'dynamodb':
      if (op !== 'TransactWriteItems') return [onTable(op, input)];
      return input.TransactItems.flatMap(Object.entries).map(([kind, item]) =>
        onTable(ITEM_ACTIONS[kind], item),
      );
    case 'scheduler': {
      const context = { 'iam:PassedToService': 'scheduler.amazonaws.com' };
      const passed = input.Target
        ? [{ action: 'iam:PassRole', resource: input.Target.RoleArn, context }]
        : [];
      return [...on(arn('scheduler', `schedule/${input.GroupName ?? 'default'}/${input.Name}`)), ...passed];
    }
    case 's3': {
      const bucket = `arn:aws:s3:::${input.Bucket}`;
      // Without it, S3 would have said 403 where the stand-in said 404.
      const listing = missing ? [{ action: 's3:ListBucket', resource: bucket }] : [];
      return [...on(`${bucket}/${input.Key}`), ...listing];
    }
    case 'ssm':
      return on(arn('ssm', `parameter${input.Name}`));
    case 'states':
      return on(input.stateMachineArn);
    case 'sns':
      return on(input.TopicArn);
    // The stand-ins make these calls, on behalf of the services.
    case 'lambda':
    case 'logs':
    case 'sqs':
      return on(input.resource);
    default:
      throw new Error(`Say what a call to ${service} needs.`);
  }
}

const covers = (patterns, value) =>
  [patterns]
    .flat()
    .some((pattern) => new RegExp(`^${pattern.split('*').map(RegExp.escape).join('.*')}$`).test(value));

function holds(condition = {}, context) {
  return Object.entries(condition).every(([operator, tests]) => {
    if (operator !== 'StringEquals' && operator !== 'Bool')
      throw new Error(`The stand-in has no ${operator}.`);
    return Object.entries(tests).every(([key, value]) => context[key] === value);
  });
}

/** A role has its own policies. A service that takes no role has only the topic's. */
function statementsFor(stack, caller) {
  const statements = (policies) => policies.flatMap(({ PolicyDocument }) => PolicyDocument.Statement);
  if (!caller.endsWith('.amazonaws.com')) {
    return statements(stack.all('IAM::Policy').filter(({ Roles }) => Roles.includes(caller)));
  }
  return statements(stack.all('SNS::TopicPolicy')).filter(
    ({ Principal }) => Principal === '*' || Principal.Service === caller,
  );
}

function allows(statements, { action, resource, context }) {
  const known = { 'aws:SourceAccount': ACCOUNT, 'aws:SecureTransport': 'true', ...context };
  const effects = statements
    .filter((s) => covers(s.Action, action) && covers(s.Resource, resource) && holds(s.Condition, known))
    .map(({ Effect }) => Effect);
  return effects.includes('Allow') && !effects.includes('Deny');
}

/** What the stack's policies would have refused among these calls. The user's own rights are not the stack's. */
export function refusedCalls(stack, calls) {
  const needs = new Map(
    calls
      .filter(({ caller }) => caller !== 'user')
      .flatMap((call) => needsOf(call).map((need) => ({ ...need, caller: call.caller })))
      .map((need) => [`${need.caller} may not ${need.action} on ${need.resource}`, need]),
  );
  return [...needs]
    .filter(([, need]) => !allows(statementsFor(stack, need.caller), need))
    .map(([text]) => text);
}
