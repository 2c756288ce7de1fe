import { dynamoStore } from '../../src/store/engine/dynamodb.ts';
import { openDatabase, sqliteStore } from '../../src/store/engine/sqlite.ts';
import { openDynamo } from './dynamo.ts';

export const STORES = ['sqlite', 'dynamodb'];

export const TABLES = { slots: 'test-slots', queue: 'test-queue' };

/** Often enough that most tests meet some, and so seldom that no request runs out of attempts. */
const FAULTS = { conflict: 0.03, throttle: 0.02, inProgress: 0.01, emptyPage: 0.05, lostReply: 0.03 };

/** The adapter's backoff must neither take real time nor move a scenario's clock. */
const clockThatNeverWaits = { now: () => 0, sleepUntil: async () => {} };

/** A fresh, empty store. On DynamoDB it meets seeded faults, which its callers should never notice. */
export async function openStore(kind, { faults = true, seed } = {}) {
  if (kind === 'sqlite') return sqliteStore(openDatabase(':memory:'));
  if (kind !== 'dynamodb') throw new Error(`There is no store called ${kind}.`);
  const { store } = await openDynamoStore({ faults: faults ? FAULTS : {}, seed, maxAttempts: 10 });
  return store;
}

/** A DynamoDB store with the stand-in behind it. Other options go to `openDynamo`. */
export async function openDynamoStore({ clock = clockThatNeverWaits, ...options } = {}) {
  const dynamo = openDynamo(options);
  for (const name of Object.values(TABLES)) await dynamo.createTable(name);
  return { dynamo, store: dynamoStore({ client: dynamo.client, tables: TABLES, clock }) };
}
