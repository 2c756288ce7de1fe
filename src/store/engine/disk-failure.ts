import { Failure, messageOf } from '../../domain/errors.ts';

const ADVICE = {
  disk_full:
    'The disk is full, or a quota is used up. Free some room and try again. What is stored is safe, and can still be read and exported to another disk.',
  read_only:
    'It is on a read-only disk, or this user may not write there. Make it writable, or work as its owner. What is stored is safe.',
  database_damaged:
    'It is damaged, cut short or not a Slotline database. Move the folder .slotline aside, then put back a copy of it or restore your last export.',
};

type Cause = keyof typeof ADVICE;

/** By the system's name for an error, or SQLite's number: https://sqlite.org/rescode.html */
const CAUSES: Record<string, Cause> = {
  ENOSPC: 'disk_full',
  EDQUOT: 'disk_full',
  EFBIG: 'disk_full',
  EROFS: 'read_only',
  8: 'read_only', // READONLY
  11: 'database_damaged', // CORRUPT
  13: 'disk_full', // FULL
  14: 'read_only', // CANTOPEN: the log could not be made beside the database
  26: 'database_damaged', // NOTADB
  778: 'disk_full', // IOERR_WRITE, which is how a quota shows
  4618: 'disk_full', // IOERR_SHMOPEN
  4874: 'disk_full', // IOERR_SHMSIZE
};

export function causeOf(error: unknown): Cause | undefined {
  const { code = '', rawCode } = Object(error) as { code?: string; rawCode?: number };
  // An extended code of SQLite's has its primary one in the low byte.
  return rawCode === undefined ? CAUSES[code] : (CAUSES[rawCode] ?? CAUSES[rawCode & 0xff]);
}

/** Says what failed, why, and what to do, if the error is one of a disk or a database file. */
export function diskFailure(what: string, error: unknown, code = causeOf(error)): Failure | undefined {
  const message = code && `${what}: ${messageOf(error)}. ${ADVICE[code]}`;
  return message ? new Failure('outside', [{ code, message }], { cause: error }) : undefined;
}
