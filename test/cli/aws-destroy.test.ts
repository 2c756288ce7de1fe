import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { deployment } from '../support/aws/deployment.ts';
import { BOOTSTRAP, openAwsCli, refusingInXml } from '../support/aws-admin.ts';

const NEIGHBOUR = '/slotline/Slotline2/passwords/other.test';

/** A stack with a login, more secrets than one request deletes, an image and a queued post. */
async function inUse() {
  const cli = await openAwsCli();
  cli.givePassword();
  await cli.slotline('login');
  await cli.slotline('add', '--aws', 'Hello', '--id', 'p1');
  cli.write('.slotline/deployed.json', JSON.stringify({ stackName: 'Slotline', region: 'us-east-1' }));
  const names = Array.from({ length: 10 }, (_, n) => `/slotline/Slotline/state/${n}`);
  for (const name of [NEIGHBOUR, ...names]) cli.parameters.set(name, { Value: 'secret' });
  cli.images.set('images/abc', Buffer.from('an image'));
  return {
    ...cli,
    type(line) {
      cli.terminal.stdin = Readable.from([line]);
    },
    isPaused: async () => (await cli.json('forecast', '--aws')).channels[0].paused,
  };
}

describe('destroy', () => {
  test('pauses, exports, asks, and removes the stack with its schedules and secrets, but not its data', async () => {
    const { slotline, type, cloud, cwd, schedules, parameters, images } = await inUse();
    type('Slotline\r\n');
    const { code, stdout, stderr } = await slotline('destroy');

    expect(code).toBe(0);
    expect(stderr).toMatch(
      /paused.*Exported 1 item.*account 123456789012, with its schedules and 12 secrets.*Type Slotline/s,
    );
    expect(stdout).toContain('The tables and the bucket stay: slots, queue, images.');
    expect(readFileSync(join(cwd, 'Slotline-20270103T230000Z.jsonl'), 'utf8')).toContain('Hello');
    expect([cloud.stackName, schedules.size, [...parameters.keys()]]).toEqual([
      undefined,
      0,
      [BOOTSTRAP, NEIGHBOUR],
    ]);
    expect([cloud.tables.size, images.size]).toEqual([2, 1]);
    expect(existsSync(join(cwd, '.slotline/deployed.json'))).toBe(false);
  });

  test('a login that a function stores while the stack is being removed goes too', async () => {
    const { slotline, cloud, parameters } = await inUse();
    cloud.refuse = (service) => {
      if (service === 'cloudformation') parameters.set('/slotline/Slotline/state/late', { Value: 'secret' });
    };
    expect((await slotline('destroy', '--yes')).code).toBe(0);
    expect([...parameters.keys()]).toEqual([BOOTSTRAP, NEIGHBOUR]);
  });

  test('told to, it deletes the protected tables and the full bucket too, and its export restores', async () => {
    const { json, cloud } = await inUse();
    const answer = await json('destroy', '--yes', '--delete-data', '--export', 'last.jsonl');
    expect(answer).toMatchObject({ ok: true, kept: null });
    expect([cloud.tables.size, cloud.buckets.size]).toEqual([0, 0]);
    expect(await json('restore', answer.export, '--dry-run')).toMatchObject({ items: 1 });
  });

  test('a wrong answer, no answer, a failed export or a refusal by AWS leaves the stack running', async () => {
    const { slotline, type, cloud, parameters, isPaused, terminal } = await inUse();
    const secrets = parameters.size;
    const leavesIt = async (code, ...flags) => {
      expect((await slotline('destroy', ...flags)).code).toBe(code);
      expect([cloud.stackName, parameters.size, await isPaused()]).toEqual(['Slotline', secrets, false]);
    };
    type('yes\n');
    await leavesIt(1);
    terminal.stdin = Readable.from([]);
    await leavesIt(1);
    await leavesIt(1, '--yes', '--export', 'slotline.yaml');
    cloud.refuse = (_, { body }) =>
      body.includes('DeleteStack') ? refusingInXml('AccessDenied', 'No') : undefined;
    await leavesIt(3, '--yes');

    await slotline('pause', '--aws');
    await slotline('destroy', '--yes');
    expect(await isPaused()).toBe(true);
  });

  test('a dry run only says what would go', async () => {
    const { slotline, cloud, cwd, isPaused } = await inUse();
    expect((await slotline('destroy', '--dry-run', '--delete-data', '--yes')).stdout).toMatch(
      /would remove.*would be deleted/s,
    );
    expect([cloud.stackName, await isPaused()]).toEqual(['Slotline', false]);
    expect(readdirSync(cwd)).toEqual(['.slotline', 'slotline.yaml']);
  });

  test('a stack of an earlier release need not be upgraded first', async () => {
    const { json, dynamo, cloud } = await inUse();
    const TableName = deployment.QueueTable;
    const { Item } = await dynamo.call('GetItem', {
      TableName,
      Key: { pk: { S: 'keeper' }, sk: { S: 'settings' } },
    });
    await dynamo.call('PutItem', { TableName, Item: { ...Item, format: { N: '1' } } });
    expect((await json('destroy', '--yes')).warnings).toMatchObject([
      { message: expect.stringContaining('cannot pause') },
    ]);
    expect(cloud.stackName).toBeUndefined();
  });
});
