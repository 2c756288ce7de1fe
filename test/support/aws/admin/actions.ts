import { ITEM_ACTIONS } from '../iam.ts';

const SCHEDULER = {
  GET: 'GetSchedule',
  POST: 'CreateSchedule',
  PUT: 'UpdateSchedule',
  DELETE: 'DeleteSchedule',
};
// Without ListBucket, S3 answers for a missing image as for a forbidden one.
const OBJECTS = { GET: ['GetObject', 'ListBucket'], PUT: ['PutObject'] };
const BUCKETS = { GET: ['ListBucket'], POST: ['DeleteObject'], DELETE: ['DeleteBucket'] };

export const isForBucket = ({ path }) => !path.split('/')[2];

/** The IAM actions that a request needs, by the Service Authorization Reference. */
export function actionsOf(service, request) {
  const { method, headers, body } = request;
  const op = headers['x-amz-target']?.split('.')[1] ?? new URLSearchParams(body).get('Action');
  switch (service) {
    case 'sts':
      return [];
    case 'lambda':
      return ['lambda:InvokeFunction'];
    case 'monitoring':
      return [`cloudwatch:${op}`];
    case 'scheduler':
      return [`scheduler:${SCHEDULER[method]}`, ...(body.includes('RoleArn') ? ['iam:PassRole'] : [])];
    case 's3':
      return (isForBucket(request) ? BUCKETS : OBJECTS)[method].map((action) => `s3:${action}`);
    default:
      return op === 'TransactWriteItems'
        ? JSON.parse(body)
            .TransactItems.flatMap(Object.keys)
            .map((kind) => `dynamodb:${ITEM_ACTIONS[kind]}`)
        : [`${service}:${op}`];
  }
}
