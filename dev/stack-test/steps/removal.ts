import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { DescribeTableCommand, ResourceNotFoundException as NoTable } from '@aws-sdk/client-dynamodb';
import { HeadBucketCommand, S3Client } from '@aws-sdk/client-s3';
import { GetScheduleGroupCommand, ResourceNotFoundException as NoGroup } from '@aws-sdk/client-scheduler';
import { deployedTemplate } from '../../../src/hosts/aws/admin/own-stack.ts';
import { listSecrets, removeData } from '../../../src/hosts/aws/admin/removal.ts';
import { describeStack, type Stack } from '../../../src/hosts/aws/admin/stack.ts';
import { tolerate } from '../../../src/hosts/aws/outside.ts';
import { systemClock } from '../../../src/runtime/clock.ts';
import { endpointLacks, type Step } from '../step.ts';

/** The stack as it was, and what its template asked to be done with its data. */
let removed: { stack: Stack; policies: unknown[] } | undefined;

export const removal: Step = {
  name: 'removal',
  essential: true,
  async run({ site }) {
    const stack = await site.stack();
    const { Resources } = await deployedTemplate(stack, stack.name);
    const data = Object.values(Resources).filter(({ Type }) => /::(Table|Bucket)$/.test(Type));
    removed = { stack, policies: data.map(({ DeletionPolicy }) => DeletionPolicy) };
    assert.notDeepEqual(await listSecrets(stack), []);

    const answer = await site.run<{ export: string }>('destroy', '--yes');
    assert(existsSync(answer.export), 'It wrote no export.');
    assert.equal(await describeStack(stack, stack.name), undefined);
    assert.deepEqual(await listSecrets(stack), []);
    await assert.rejects(
      stack.clients.scheduler.send(new GetScheduleGroupCommand({ Name: stack.outputs.ScheduleGroup })),
      NoGroup,
    );
    return 'destroy exported, and removed the stack, its schedules and its secrets.';
  },
};

export const keptData: Step = {
  name: 'kept data',
  async run(stage) {
    assert(removed);
    const { stack, policies } = removed;
    const { SlotTable, QueueTable, ImageBucket } = stack.outputs;
    const tables = [SlotTable, QueueTable];
    try {
      assert.deepEqual(policies.sort(), ['Retain', 'Retain', 'RetainExceptOnCreate']);
      for (const TableName of tables) {
        const table = await stack.clients.dynamodb
          .send(new DescribeTableCommand({ TableName }))
          .catch(tolerate(NoTable));
        if (!table)
          endpointLacks(stage, 'CloudFormation deleted the tables, though their DeletionPolicy is Retain.');
      }
      await new S3Client(stack.config).send(new HeadBucketCommand({ Bucket: ImageBucket }));
      return 'The tables and the bucket outlived the stack.';
    } finally {
      await removeData(stack, { tables, buckets: [ImageBucket] }, systemClock);
    }
  },
};
