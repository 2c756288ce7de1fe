import { hash } from 'node:crypto';
import { FORMAT, type Key, STAMP } from './port.ts';
import type { EncodedWrite } from './rules.ts';
import { keepCopy } from './sqlite-copy.ts';
import { type Database, formatOf, inWriteTransaction } from './sqlite-open.ts';

/** How many of the newest commits are recognised if repeated. DynamoDB remembers those of ten minutes. */
const REMEMBERED_COMMITS = 10_000;

export interface Commit {
  id: string;
  writes: EncodedWrite[];
}

/** An error here is that commit's own, and it has written nothing. */
type Outcome = 'committed' | 'conflict' | Error;

/** Makes commits in order, with one flush for them all. If it throws, none was made. */
type WriteGroup = (commits: Commit[]) => Outcome[];

export const AT_KEY = 'WHERE tbl = ? AND pk = ? AND sk = ?';

const isStamp = ({ table, pk, sk }: Key) => sk === STAMP.sk && pk === STAMP.pk && table === STAMP.table;

/** The data is JSON already, and to quote it again would take longer than to store it. */
const lineOf = (write: EncodedWrite): string =>
  JSON.stringify([write.kind, write.key, write.expected === undefined || write.expected]) +
  (write.kind === 'put' ? write.json : '');

export function groupWriter(db: Database, onCopy?: (file: string) => void): WriteGroup {
  let needsCopy = formatOf(db) < FORMAT;
  const selectVersion = db.prepare(`SELECT version FROM store_rows ${AT_KEY}`).raw();
  const selectDigest = db.prepare('SELECT digest FROM store_commits WHERE id = ?').raw();
  const putRow = db.prepare(
    `INSERT INTO store_rows VALUES (?, ?, ?, ?, ${FORMAT}, ?)
     ON CONFLICT DO UPDATE SET version = excluded.version, format = excluded.format, data = excluded.data`,
  );
  const deleteRow = db.prepare(`DELETE FROM store_rows ${AT_KEY}`);
  const rememberCommit = db.prepare('INSERT INTO store_commits (id, digest) VALUES (?, ?)');
  const forgetOldCommits = db.prepare(
    `DELETE FROM store_commits WHERE seq <= (SELECT max(seq) FROM store_commits) - ${REMEMBERED_COMMITS}`,
  );

  // Values are bound as one array, which libsql takes as it is. A list of arguments it copies, slowly.
  function holds({ key, expected }: EncodedWrite): boolean {
    if (expected === undefined) return true;
    const found = selectVersion.get([key.table, key.pk, key.sk]) as [string] | undefined;
    return (found?.[0] ?? null) === expected;
  }

  /** It checks all before it writes anything, so one that is turned down leaves nothing to undo. */
  function apply({ id, writes }: Commit): Outcome {
    const digest = hash('sha256', writes.map(lineOf).join('\n'), 'base64');
    const earlier = selectDigest.get([id]) as [string] | undefined;
    if (earlier?.[0] === digest) return 'committed';
    if (earlier) return new Error(`The commit id ${id} was already used for other writes.`);
    if (!writes.every(holds)) return 'conflict';
    const copy = needsCopy && keepCopy(db, formatOf(db));
    if (copy) onCopy?.(copy);
    needsCopy = false;

    for (const write of writes) {
      const { table, pk, sk } = write.key;
      if (write.kind === 'put') putRow.run([table, pk, sk, id, write.json]);
      if (write.kind === 'delete') deleteRow.run([table, pk, sk]);
      if (write.kind === 'put' && isStamp(write.key)) db.exec(`PRAGMA user_version = ${FORMAT}`);
    }
    rememberCommit.run([id, digest]);
    return 'committed';
  }

  return (commits) =>
    inWriteTransaction(db, () => {
      const outcomes = commits.map(apply);
      forgetOldCommits.run();
      return outcomes;
    });
}

/**
 * Gathers the commits that are asked for together into one group. None is written, let alone read or acknowledged,
 * before its group is. A group waits only for the promises that can already run, so a lone commit loses no time.
 */
export function inGroups(write: WriteGroup): (commit: Commit) => Promise<'committed' | 'conflict'> {
  let group: { commits: Commit[]; outcomes: Promise<Outcome[]> } | undefined;

  function begin() {
    const commits: Commit[] = [];
    const outcomes = new Promise((resolve) => process.nextTick(resolve)).then(() => {
      group = undefined;
      return write(commits);
    });
    return { commits, outcomes };
  }

  return async (commit) => {
    group ??= begin();
    const index = group.commits.push(commit) - 1;
    const outcome = (await group.outcomes)[index];
    if (typeof outcome !== 'string') throw outcome;
    return outcome;
  };
}
