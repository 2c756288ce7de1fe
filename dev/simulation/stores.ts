import type { Store } from '../../src/store/engine/port.ts';
import { openDatabase, sqliteStore } from '../../src/store/engine/sqlite.ts';
import type { Journal } from './journal.ts';
import type { Scenario } from './scenario.ts';

/** The tests' stand-in for DynamoDB, which opens no socket. It has no types of its own. */
interface StandIn {
  openDynamoStore(options: object): Promise<{ store: Store; dynamo: { injected: string[] } }>;
}

const STAND_IN = new URL('../../test/support/stores.ts', import.meta.url).href;

/** These strike beneath the adapter, which must hide them, so even a calm run has them. */
const DYNAMODB_FAULTS = {
  conflict: 0.03,
  throttle: 0.01,
  inProgress: 0.01,
  emptyPage: 0.03,
  lostReply: 0.02,
};

/** A database is made once and emptied for each run, since libsql frees one only when it is collected. */
const database = openDatabase(':memory:');
const sqlite = sqliteStore(database);

/** An empty store behind the real adapter. `close` enters the stand-in's faults in the journal. */
export async function openStore(kind: Scenario['store'], seed: number, journal: Journal) {
  if (kind === 'sqlite') {
    database.exec('DELETE FROM store_rows; DELETE FROM store_commits');
    return { store: sqlite, close() {} };
  }
  const { openDynamoStore }: StandIn = await import(STAND_IN);
  const { store, dynamo } = await openDynamoStore({
    faults: DYNAMODB_FAULTS,
    seed,
    maxAttempts: 10,
    now: () => 0,
  });
  return {
    store,
    close() {
      for (const fault of dynamo.injected) journal.count(`faults in DynamoDB: ${fault}`);
    },
  };
}
