import { createHash, hash } from 'node:crypto';

/**
 * Checksums are stored and compared across releases. So one depends neither on the order of fields, nor on fields
 * left out, nor on the line endings that a checkout happens to have.
 */
export function checksumOf(value: unknown): string {
  const json = JSON.stringify(value, (_, part: unknown) => {
    if (typeof part === 'string') return part.replaceAll('\r\n', '\n');
    if (typeof part !== 'object' || part === null || Array.isArray(part)) return part;
    return Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
  return sha256(json).slice(0, 24);
}

export const sha256 = (data: string | Uint8Array): string => hash('sha256', data);

/** Git's name for a file's bytes. */
export const gitIdOf = (bytes: Uint8Array): string =>
  createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
