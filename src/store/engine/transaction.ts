import { randomUUID } from 'node:crypto';
import { type Expected, type Key, LIMITS, type Range, type Store, type Write } from './port.ts';

const idOf = ({ table, pk, sk }: Key): string => `${table}\n${pk}\n${sk}`;

/** Sorts after every key that starts with the same text. */
export const END = '\u{10FFFF}';

export const prefixed = (prefix: string) => ({ from: prefix, to: prefix + END });

/** Room kept for what follows the last look at `hasRoom`: one item with its copy, and the slot's ending. */
const SPARE = { writes: 30, bytes: 4 * LIMITS.bytesPerRow };

/**
 * Remembers the version of each row it reads and buffers writes, so that a commit stands only if every row
 * it touches is as it was read. `get` sees the buffered writes; `query` does not.
 */
export class Transaction {
  readonly store: Store;
  readonly #readOnly: boolean;
  readonly #seen = new Map<string, { key: Key; version: Expected; data: unknown }>();
  readonly #writes = new Map<string, Write>();
  /** The size of the data to be written, but for the `#unmeasured`. Most commits never ask if they have room. */
  #bytes = 0;
  #unmeasured: unknown[] = [];
  #commitId?: string;

  /** One that is `readOnly` cannot write, and so is spared remembering each row of a long range. */
  constructor(store: Store, { readOnly = false } = {}) {
    this.store = store;
    this.#readOnly = readOnly;
  }

  /** The id that the next commit will have. */
  get commitId(): string {
    this.#commitId ??= randomUUID();
    return this.#commitId;
  }

  /** `homeOf` is for a row that is a copy: one commit wrote both, so its version is its original's too. */
  async get<T>(key: Key, homeOf?: (data: T) => Key): Promise<T | undefined> {
    const id = idOf(key);
    const write = this.#writes.get(id);
    if (write && write.kind !== 'check') return write.kind === 'put' ? (write.data as T) : undefined;
    if (!this.#seen.has(id)) {
      const row = await this.store.get(key);
      this.#see(key, row?.version ?? null, row?.data);
      if (row && homeOf) this.#see(homeOf(row.data as T), row.version, row.data);
    }
    return this.#seen.get(id)?.data as T | undefined;
  }

  async query<T>(range: Range, homeOf?: (data: T) => Key): Promise<T[]> {
    const rows = await this.store.query(range);
    if (homeOf && !this.#readOnly)
      for (const { version, data } of rows) this.#see(homeOf(data as T), version, data);
    return rows.map((row) => row.data as T);
  }

  /** Writes a row that was read, or creates one that must not exist. */
  put(key: Key, data: unknown): void {
    this.#write({ kind: 'put', key, data, expected: this.#versionOf(key) ?? null });
  }

  /** Writes a row whose place is secured by another write. If it was read, it must still be unchanged. */
  overwrite(key: Key, data: unknown): void {
    this.#write({ kind: 'put', key, data, expected: this.#versionOf(key) });
  }

  delete(key: Key): void {
    this.#write({ kind: 'delete', key, expected: this.#versionOf(key) });
  }

  /** What the next commit is to put in a row, if anything. */
  written<T>(key: Key): T | undefined {
    const write = this.#writes.get(idOf(key));
    return write?.kind === 'put' ? (write.data as T) : undefined;
  }

  /** Takes a write back out of the next commit. */
  unwrite(key: Key): void {
    this.#writes.delete(idOf(key));
  }

  /** Makes the commit depend on a row that was read, or found absent, and is not written. */
  guard(key: Key): void {
    const expected = this.#versionOf(key);
    if (expected === undefined) throw new Error(`Cannot guard ${key.pk}/${key.sk}, which was not read.`);
    if (!this.#writes.has(idOf(key))) this.#write({ kind: 'check', key, expected });
  }

  /** Stops depending on a row that was read. */
  forget(key: Key): void {
    this.#seen.delete(idOf(key));
  }

  /** Whether any row that was read has changed since. */
  async isStale(): Promise<boolean> {
    for (const { key, version } of this.#seen.values()) {
      if (((await this.store.get(key))?.version ?? null) !== version) return true;
    }
    return false;
  }

  hasRoom(): boolean {
    for (const data of this.#unmeasured.splice(0)) this.#bytes += Buffer.byteLength(JSON.stringify(data));
    return (
      this.#writes.size + SPARE.writes <= LIMITS.writesPerCommit &&
      this.#bytes + SPARE.bytes <= LIMITS.bytesPerCommit
    );
  }

  /** After a commit the transaction goes on, from the versions that it has just written. */
  async commit(): Promise<'committed' | 'conflict'> {
    const writes = [...this.#writes.values()];
    this.#writes.clear();
    this.#bytes = 0;
    this.#unmeasured = [];
    if (writes.every(({ kind }) => kind === 'check')) return 'committed';
    const version = this.commitId;
    this.#commitId = undefined;
    const result = await this.store.commit(version, writes).catch((error: unknown) => {
      // It may have been applied, and its own writes must not pass for another's.
      this.#seen.clear();
      throw error;
    });
    for (const write of result === 'committed' ? writes : []) {
      const id = idOf(write.key);
      if (write.kind === 'check' || write.expected === undefined) continue;
      const row = write.kind === 'put' ? { version, data: write.data } : { version: null, data: undefined };
      this.#seen.set(id, { key: write.key, ...row });
    }
    return result;
  }

  #versionOf(key: Key): Expected | undefined {
    return this.#seen.get(idOf(key))?.version;
  }

  /** The first sight counts: a decision may already rest on it. */
  #see(key: Key, version: Expected, data: unknown): void {
    const id = idOf(key);
    if (!this.#seen.has(id)) this.#seen.set(id, { key, version, data });
  }

  /** A second write to a row replaces the first, and keeps its expectation. */
  #write(write: Write): void {
    if (this.#readOnly) throw new Error('A read-only transaction cannot write.');
    const id = idOf(write.key);
    const first = this.#writes.get(id);
    this.#writes.set(id, first && write.kind !== 'check' ? { ...write, expected: first.expected } : write);
    if (write.kind === 'put') this.#unmeasured.push(write.data);
  }
}
