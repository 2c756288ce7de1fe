import { checksumOf } from '../../domain/checksum.ts';
import { Failure } from '../../domain/errors.ts';
import { DAY, MINUTE } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { transact } from '../../runtime/work.ts';
import { LIMITS } from '../../store/engine/port.ts';
import {
  deleteReceipt,
  listReceipts,
  type Receipt,
  readReceipt,
  saveReceipt,
} from '../../store/rows/receipts.ts';
import { Refusal } from './refusal.ts';

const KEPT_FOR = DAY;
/** A request with no answer after this long is taken to have died with its process. */
const ABANDONED_AFTER = 15 * MINUTE;
const SWEPT_AT_ONCE = 10;
const LARGEST_ANSWER = LIMITS.bytesPerRow - 1000;

const TOO_LARGE = {
  warnings: [{ message: 'The first request with this key succeeded, but its answer was too large to keep.' }],
};

/** Runs a write once for its key, and gives every repeat the first answer. A failure frees the key. */
export async function once(
  runtime: Runtime,
  { key, request }: { key: unknown; request: unknown },
  write: () => Promise<object>,
): Promise<{ answer: object; replayed: boolean }> {
  const receipt = await claim(runtime, {
    id: checksumOf(key),
    request: checksumOf(request),
    at: runtime.clock.now(),
  });
  if (receipt.answer) return { answer: receipt.answer, replayed: true };
  try {
    const answer = await write();
    await close(
      runtime,
      receipt,
      Buffer.byteLength(JSON.stringify(answer)) > LARGEST_ANSWER ? TOO_LARGE : answer,
    );
    return { answer, replayed: false };
  } catch (error) {
    await close(runtime, receipt, undefined);
    throw error;
  }
}

/** Gives the earlier receipt if it has an answer, and otherwise stores this one. */
const claim = (runtime: Runtime, receipt: Receipt) =>
  transact(runtime, async ({ tx }) => {
    const earlier = await readReceipt(tx, receipt.id);
    if (earlier && receipt.at - earlier.at < (earlier.answer ? KEPT_FOR : ABANDONED_AFTER)) {
      if (earlier.request !== receipt.request) {
        throw new Failure('refused', [
          {
            code: 'key_reused',
            message: 'This Idempotency-Key was used for another request. Give each its own.',
          },
        ]);
      }
      if (earlier.answer) return earlier;
      throw new Refusal(
        409,
        'The first request with this Idempotency-Key is still under way. Try again shortly.',
      );
    }
    if (earlier) deleteReceipt(tx, earlier);
    for (const old of await listReceipts(tx, receipt.at - KEPT_FOR, SWEPT_AT_ONCE)) {
      // Read first, so that a key that has just been used again is left alone.
      if ((await readReceipt(tx, old.id))?.at === old.at) deleteReceipt(tx, old);
    }
    saveReceipt(tx, receipt);
    return receipt;
  });

/** The write's own outcome is what the caller must hear, so this never throws. */
const close = (runtime: Runtime, receipt: Receipt, answer: object | undefined) =>
  transact(runtime, async ({ tx }) => {
    if ((await readReceipt(tx, receipt.id))?.at !== receipt.at) return;
    if (answer) saveReceipt(tx, { ...receipt, answer });
    else deleteReceipt(tx, receipt);
  }).catch((error: unknown) => runtime.observer.error("An Idempotency-Key's outcome was not stored.", error));
