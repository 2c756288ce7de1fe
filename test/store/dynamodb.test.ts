import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { dynamoStore } from '../../src/store/engine/dynamodb.ts';
import { cancelled } from '../support/dynamo.ts';
import { openDynamoStore, openStore, TABLES } from '../support/stores.ts';

const key = (sk) => ({ table: 'queue', pk: 'p', sk });
const create = (sk, data = sk) => ({ kind: 'put', key: key(sk), data, expected: null });
const partition = { table: 'queue', pk: 'p' };

/** The SDK makes one attempt unless told otherwise, so that any retry is the adapter's own. */
async function setUp({ onRequest = (_request) => {}, ...options } = {}) {
  const requests = [];
  const waits = [];
  const clock = { now: () => 5000, sleepUntil: async (instant) => void waits.push(instant - 5000) };
  const opened = await openDynamoStore({
    clock,
    maxAttempts: 1,
    onRequest(request) {
      requests.push(request.input);
      return onRequest(request);
    },
    ...options,
  });
  return { ...opened, clock, requests, waits };
}

describe('a busy table', () => {
  test.each(['conflict', 'throttle', 'inProgress'])('a commit outlasts the fault "%s"', async (fault) => {
    const { store, dynamo, requests, waits } = await setUp();
    const id = randomUUID();
    dynamo.inject(fault, fault);

    expect(await store.commit(id, [create('a'), create('b')])).toBe('committed');

    expect(requests.map((request) => request.ClientRequestToken)).toEqual([id, id, id]);
    expect(waits).toHaveLength(2);
    expect(await store.query(partition)).toHaveLength(2);
  });

  test('a throttled read is tried again', async () => {
    const { store, dynamo, waits } = await setUp();
    await store.commit(randomUUID(), [create('a')]);

    dynamo.inject('throttle');
    expect(await store.get(key('a'))).toMatchObject({ data: 'a' });
    dynamo.inject('throttle');
    expect(await store.query(partition)).toHaveLength(1);
    expect(waits).toHaveLength(2);
  });

  test('endless collisions end in a failure, never a conflict, after waits with a growing ceiling', async () => {
    const { store, requests, waits } = await setUp({ faults: { conflict: 1 } });

    await expect(store.commit(randomUUID(), [create('a')])).rejects.toMatchObject({
      name: 'Failure',
      kind: 'outside',
      cause: { name: 'TransactionCanceledException' },
    });

    expect(requests).toHaveLength(8);
    expect(waits.map((wait, n) => wait >= 0 && wait <= 25 * 2 ** n)).toEqual(Array(7).fill(true));
    expect(await store.query(partition)).toEqual([]);
  });
});

describe('reasons for a cancelled transaction', () => {
  const cancelledWith = (...codes) => setUp({ onRequest: () => Promise.reject(cancelled(codes)) });

  test('a failed condition is a conflict, whatever befell the other rows', async () => {
    const { store, requests } = await cancelledWith('TransactionConflict', 'ConditionalCheckFailed');

    expect(await store.commit(randomUUID(), [create('a'), create('b')])).toBe('conflict');
    expect(requests).toHaveLength(1);
  });

  test('a reason that waiting cannot cure fails at once', async () => {
    const { store, requests } = await cancelledWith('ThrottlingError', 'ValidationError');

    await expect(store.commit(randomUUID(), [create('a'), create('b')])).rejects.toMatchObject({
      kind: 'outside',
    });
    expect(requests).toHaveLength(1);
  });
});

describe('a lost reply', () => {
  test('the retry recognises its own success', async () => {
    const { store, dynamo, requests } = await setUp({ maxAttempts: 4 });
    const id = randomUUID();
    dynamo.inject('lostReply');

    expect(await store.commit(id, [create('a')])).toBe('committed');

    expect(requests).toHaveLength(2);
    expect(await store.get(key('a'))).toMatchObject({ version: id });
  });

  test('a lost conflict is still a conflict', async () => {
    const { store, dynamo } = await setUp({ maxAttempts: 4 });
    await store.commit(randomUUID(), [create('a')]);
    dynamo.inject('lostReply');

    expect(await store.commit(randomUUID(), [create('a')])).toBe('conflict');
    expect(dynamo.injected).toEqual(['lostReply']);
  });

  test('when the SDK gives up, the write is unconfirmed, and repeating the commit settles it', async () => {
    const { store, dynamo } = await setUp();
    const id = randomUUID();
    dynamo.inject('lostReply');

    await expect(store.commit(id, [create('a')])).rejects.toMatchObject({
      kind: 'outside',
      message: expect.stringContaining('did not confirm'),
      cause: { code: 'ECONNRESET' },
    });

    expect(await store.get(key('a'))).toMatchObject({ version: id });
    expect(await store.commit(id, [create('a')])).toBe('committed');
  });
});

describe('reading', () => {
  test('an empty page is not the end', async () => {
    const { store, dynamo } = await setUp();
    await store.commit(randomUUID(), [create('a'), create('b')]);
    dynamo.inject('emptyPage', 'emptyPage');

    expect(await store.query({ ...partition, limit: 1 })).toMatchObject([{ sk: 'a' }]);
    expect(dynamo.injected).toEqual(['emptyPage', 'emptyPage']);
  });

  test('each page asks only for the rows still wanted', async () => {
    const { store, requests } = await setUp();
    await store.commit(
      randomUUID(),
      [...'abcdefgh'].map((sk) => create(sk, 'x'.repeat(390_000))),
    );

    expect(await store.query({ ...partition, limit: 5 })).toHaveLength(5);
    expect(requests.slice(1).map((request) => request.Limit)).toEqual([5, 2]);
  });

  test('every read is consistent', async () => {
    const { store, requests } = await setUp();
    await store.get(key('a'));
    await store.query(partition);

    expect(requests.map((request) => request.ConsistentRead)).toEqual([true, true]);
  });

  test('a missing table is named, and not tried again', async () => {
    const { dynamo, clock, requests } = await setUp();
    const store = dynamoStore({ client: dynamo.client, tables: { ...TABLES, queue: 'missing' }, clock });

    await expect(store.get(key('a'))).rejects.toMatchObject({
      kind: 'outside',
      message: expect.stringContaining('read from missing'),
      cause: { name: 'ResourceNotFoundException' },
    });
    expect(requests).toHaveLength(1);
  });

  test("another program's row is refused", async () => {
    const { store, dynamo } = await setUp();
    await dynamo.call('PutItem', { TableName: TABLES.queue, Item: { pk: { S: 'p' }, sk: { S: 'a' } } });

    await expect(store.get(key('a'))).rejects.toThrow('not written by Slotline');
  });
});

describe('seeded faults', () => {
  test('one seed gives one sequence of faults', async () => {
    async function faultsFrom(seed) {
      const { store, dynamo } = await setUp({ seed, faults: { throttle: 0.1, emptyPage: 0.3 } });
      for (let n = 0; n < 30; n++) await store.query(partition);
      return dynamo.injected;
    }

    expect(await faultsFrom(1)).toEqual(await faultsFrom(1));
    expect(await faultsFrom(1)).not.toEqual(await faultsFrom(2));
  });

  test('a counter raised through every kind of fault misses no step and takes none twice', async () => {
    const store = await openStore('dynamodb');
    for (let n = 0; n < 300; n++) {
      const [row] = await store.query(partition);
      const raise = { ...create('count', (row?.data ?? 0) + 1), expected: row?.version ?? null };
      expect(await store.commit(randomUUID(), [raise])).toBe('committed');
    }

    expect(await store.get(key('count'))).toMatchObject({ data: 300 });
  });
});
