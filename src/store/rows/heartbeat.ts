import type { Instant } from '../../domain/time.ts';
import type { Key, Store } from '../engine/port.ts';
import { Transaction } from '../engine/transaction.ts';

const keyOf = (sk: string): Key => ({ table: 'queue', pk: 'keeper', sk });

async function overwrite(store: Store, key: Key, data: unknown): Promise<void> {
  const tx = new Transaction(store);
  tx.overwrite(key, data);
  await tx.commit();
}

/** When the keeper last made its round, and the channels on which it failed. */
export interface Heartbeat {
  at: Instant;
  failed: string[];
}

export const saveHeartbeat = (store: Store, heartbeat: Heartbeat) =>
  overwrite(store, keyOf('heartbeat'), heartbeat);

export const readHeartbeat = (store: Store) => new Transaction(store).get<Heartbeat>(keyOf('heartbeat'));

/** The settings that a deployed stack runs on, as plain JSON. A command must validate against these, not a local file. */
export const saveDeployedSettings = (store: Store, source: unknown) =>
  overwrite(store, keyOf('settings'), source);

/** Each deployment's keeper writes the settings afresh, so their format is that of the deployed functions. */
export const isDeploymentOutdated = async (store: Store) =>
  (await store.get(keyOf('settings')))?.outdated === true;

export const readDeployedSettings = (store: Store) => new Transaction(store).get<unknown>(keyOf('settings'));
