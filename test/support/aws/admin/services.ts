import { inProcessHandler, serviceError } from '../../dynamo.ts';
import { members, xml } from './query.ts';

// Stand-ins for the services that only commands call. Each keeps its state in `cloud`, where a test can change it.

const pairs = (object, prefix = '') =>
  members(
    Object.entries(object).map(([key, value]) => ({ [`${prefix}Key`]: key, [`${prefix}Value`]: value })),
  );

export const cloudFormation = (cloud, onDelete) =>
  xml(({ Action, StackName }) => {
    if (StackName !== cloud.stackName) {
      return { Error: { Code: 'ValidationError', Message: `Stack with id ${StackName} does not exist` } };
    }
    const { status: StackStatus, description: Description, tags, outputs, template, resources } = cloud;
    switch (Action) {
      case 'GetTemplate':
        return { TemplateBody: JSON.stringify(template).replaceAll('&', '&amp;').replaceAll('<', '&lt;') };
      case 'DescribeStackResources':
        return { StackResources: members(resources) };
      case 'DeleteStack':
        cloud.stackName = undefined;
        onDelete();
        return {};
      default:
        return {
          Stacks: members([
            { StackName, StackStatus, Description, Tags: pairs(tags), Outputs: pairs(outputs, 'Output') },
          ]),
        };
    }
  });

export const subscriptions = (cloud) =>
  xml(({ Action, Endpoint, SubscriptionArn }) => {
    if (Action === 'Subscribe') cloud.subscribers[Endpoint] = 'PendingConfirmation';
    for (const [email, arn] of Object.entries(cloud.subscribers)) {
      if (Action === 'Unsubscribe' && arn === SubscriptionArn) delete cloud.subscribers[email];
    }
    const list = Object.entries(cloud.subscribers);
    return {
      Subscriptions: members(
        list.map(([Endpoint, SubscriptionArn]) => ({ SubscriptionArn, Protocol: 'email', Endpoint })),
      ),
    };
  });

/** Each access key is a user of its own name. */
export const sts = (cloud) => ({
  requestHandler: {
    handle(request) {
      const [, key] = /Credential=([^/]+)/.exec(request.headers.authorization);
      const identity = { Account: cloud.account, Arn: `arn:aws:iam::${cloud.account}:user/${key}` };
      return xml(() => identity).requestHandler.handle(request);
    },
  },
});

/** `cloud.tables` says of each table whether it is protected. */
export const tableAdmin = ({ tables }) => ({
  requestHandler: inProcessHandler(({ op, input: { TableName, DeletionProtectionEnabled } }) => {
    if (!tables.has(TableName)) throw serviceError('ResourceNotFoundException', 'No such table');
    if (op === 'UpdateTable') tables.set(TableName, DeletionProtectionEnabled);
    if (op === 'DeleteTable') {
      if (tables.get(TableName))
        throw serviceError('ValidationException', 'It is protected against deletion');
      tables.delete(TableName);
    }
    return { Table: { DeletionProtectionEnabled: tables.get(TableName) } };
  }),
});

/** Requests to a bucket itself, beside the stand-in that keeps its `objects`. */
export const bucketAdmin = ({ buckets }, objects) => ({
  requestHandler: {
    async handle({ method, path, body }) {
      const reply = (statusCode, body = '') => ({ response: { statusCode, headers: {}, body } });
      const bucket = path.split('/')[1];
      if (!buckets.has(bucket)) return reply(404, '<Error><Code>NoSuchBucket</Code></Error>');
      for (const [, key] of body.matchAll(/<Key>(.+?)<\/Key>/g)) objects.delete(`${bucket}/${key}`);
      const contents = [...objects.keys()].map((id) => `<Contents><Key>${id.split('/')[1]}</Key></Contents>`);
      if (method !== 'DELETE') return reply(200, `<Result>${contents.join('')}</Result>`);
      if (contents.length > 0) return reply(409, '<Error><Code>BucketNotEmpty</Code></Error>');
      buckets.delete(bucket);
      return reply(204);
    },
  },
});
