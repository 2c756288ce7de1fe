import { destinations } from '../../../destinations/index.ts';
import { Failure } from '../../../domain/errors.ts';
import type { Secrets } from '../../../domain/ports.ts';
import { sayAll } from '../../../domain/problems/sentence.ts';
import { isFinal } from '../../../domain/slot-run/slot.ts';
import { type Instant, SECOND } from '../../../domain/time.ts';
import { attachments } from '../../../media/attachments.ts';
import { slotView } from '../../../operations/views.ts';
import type { Runtime } from '../../../runtime/runtime.ts';
import { Transaction } from '../../../store/engine/transaction.ts';
import { readSlot } from '../../../store/rows/slots.ts';

/** Enough for three cold starts and a send. A slot retries until its deadline, which may outlast any function. */
const LONGEST_WAIT = 30 * SECOND;

/** Only the state machine sends. A preview with no stored login looks its account up in public. */
const NO_SECRETS: Secrets = {
  credential: async () => ({ missing: 'The console has no access to passwords.' }),
  read: async () => undefined,
  write: () => Promise.reject(new Error('The console has no access to logins.')),
};

/** A function's runtime, made fit for one request from the internet. */
export function consoleRuntime(runtime: Runtime): Runtime {
  const { blobs, clock, settings } = runtime;
  return {
    ...runtime,
    // A notice that was put off would be sent afterwards, even that of a dry run.
    postpone: undefined,
    attend: attendBriefly(runtime),
    destination: destinations({
      secrets: NO_SECRETS,
      clock,
      attachments: attachments(blobs, () => settings.network.allowHosts),
      dir: process.cwd(),
    }),
  };
}

/** Ends a long wait with an answer that says how the slot stands, where a timeout would say nothing. */
function attendBriefly({ attend, clock, store }: Runtime): Runtime['attend'] {
  let until: Instant | undefined;
  return async (slotId) => {
    until ??= clock.now() + LONGEST_WAIT;
    if (clock.now() < until) return attend(slotId);
    const slot = await readSlot(new Transaction(store), slotId);
    if (!slot || isFinal(slot) || slot.state === 'unconfirmed') return;
    const words = [
      `${slotId} has not gone out yet.`,
      ...(slot.trouble ? [slot.trouble] : []),
      'It is still being tried, so do not post it again. Its trail will show how it ends.',
    ];
    throw new Failure(
      'outside',
      [{ itemId: slot.itemId, code: 'still_trying', check: 'still-trying', ...sayAll(words) }],
      { details: { slot: slotView(slot) } },
    );
  };
}
