import { Failure } from '../../domain/errors.ts';
import { kindOf } from '../migrations/migration.ts';
import { upgrade } from '../migrations/upgrade.ts';
import { type Expected, FORMAT, type Key, LIMITS, type Range, type Row, type Write } from './port.ts';

/** A write that is within the limits, with its data as the JSON text that will be stored. */
export type EncodedWrite =
  Exclude<Write, { kind: 'put' }> | { kind: 'put'; key: Key; json: string; expected?: Expected };

/** DynamoDB's longest client token, which a UUID just fits. */
const LONGEST_COMMIT_ID = 36;

/** Throws before anything is written if the commit is one that DynamoDB would refuse. */
export function encodeCommit(id: string, writes: Write[]): EncodedWrite[] {
  if (id === '' || id.length > LONGEST_COMMIT_ID)
    throw new Error(`A commit's id must be a UUID, not "${id}".`);
  checkLimit('A commit', writes.length, LIMITS.writesPerCommit, 'writes');

  const seen = new Set<string>();
  let commitBytes = 0;
  const encoded = writes.map((write) => {
    const { key } = write;
    checkKey(key);
    const identity = JSON.stringify([key.table, key.pk, key.sk]);
    if (seen.has(identity)) throw new Error(`A commit names the row ${nameOf(key)} twice.`);
    seen.add(identity);

    const result = encode(write);
    const rowBytes = bytes(key.pk) + bytes(key.sk) + (result.kind === 'put' ? bytes(result.json) : 0);
    checkLimit(`The row ${nameOf(key)}`, rowBytes, LIMITS.bytesPerRow, 'bytes');
    commitBytes += rowBytes;
    return result;
  });
  checkLimit('A commit', commitBytes, LIMITS.bytesPerCommit, 'bytes');
  return encoded;
}

export function decodeRow(key: Key, stored: { version: string; format: number; json: string }): Row {
  if (stored.format > FORMAT) throw laterFormat(`The row ${nameOf(key)}`, stored.format);
  const row = {
    table: key.table,
    pk: key.pk,
    sk: key.sk,
    version: stored.version,
    data: JSON.parse(stored.json),
  };
  if (stored.format === FORMAT) return row;
  const kind = kindOf(key);
  return { ...row, data: kind ? upgrade(kind, row.data, stored.format) : row.data, outdated: true };
}

export const laterFormat = (what: string, format: number): Failure =>
  new Failure(
    'usage',
    `${what} was written by a newer Slotline (format ${format}; this one reads up to ${FORMAT}). ` +
      'Upgrade Slotline to use it.',
  );

export function checkKey({ pk, sk }: Key): void {
  checkKeyPart('A partition key', pk, LIMITS.bytesPerPartitionKey);
  checkKeyPart('A sort key', sk, LIMITS.bytesPerSortKey);
}

/** A bound may be empty, though a key may not: it lies before every key. */
export function checkRange({ pk, from, to, limit }: Range): void {
  checkKeyPart('A partition key', pk, LIMITS.bytesPerPartitionKey);
  if (from) checkKeyPart('A lower bound', from, LIMITS.bytesPerSortKey);
  if (to) checkKeyPart('An upper bound', to, LIMITS.bytesPerSortKey);
  if (limit !== undefined && !(Number.isSafeInteger(limit) && limit >= 0)) {
    throw new Error(`A range's limit must be a whole number, not ${limit}.`);
  }
}

/** DynamoDB answers these with an error, where the port promises no rows. */
export const isEmptyRange = ({ from = '', to, limit }: Range): boolean =>
  limit === 0 || to === '' || (to !== undefined && Buffer.compare(Buffer.from(from), Buffer.from(to)) > 0);

export const nameOf = ({ table, pk, sk }: Key): string => `${table}/${pk}/${sk}`;

function encode(write: Write): EncodedWrite {
  if (write.kind !== 'put') return write;
  // JSON escapes NUL and lone surrogates, which neither store would otherwise hand back intact.
  const json: string | undefined = JSON.stringify(write.data);
  if (json === undefined) throw new Error(`The data for the row ${nameOf(write.key)} is not a JSON value.`);
  return { kind: 'put', key: write.key, json, expected: write.expected };
}

function checkKeyPart(what: string, text: string, limit: number): void {
  if (text === '') throw new Failure('refused', `${what} cannot be empty.`);
  checkLimit(what, bytes(text), limit, 'bytes');
  // UTF-8 has no form for a lone surrogate, so two different keys would be stored as one.
  if (/\p{Surrogate}/u.test(text)) {
    throw new Failure('refused', `${what} must be valid Unicode, and ${JSON.stringify(text)} is not.`);
  }
}

function checkLimit(what: string, size: number, limit: number, unit: 'bytes' | 'writes'): void {
  if (size > limit) {
    throw new Failure('refused', `${what} has ${size} ${unit}, over the limit of ${limit}. Make it smaller.`);
  }
}

const bytes = (text: string): number => Buffer.byteLength(text);
