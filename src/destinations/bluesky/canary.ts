import type { Item } from '../../domain/items/item.ts';
import type { Diagnosis } from '../kind.ts';
import type { Destination } from '../port.ts';
import type { BlueskyTarget } from './target.ts';

/** Settles a send that was never made, by the same code that settles a doubtful one. */
export async function tryEmptyWrite(
  { handle }: BlueskyTarget,
  destination: Destination,
  item: Item,
): Promise<Diagnosis> {
  const found = await destination.lookUp(item);
  const settled = found.kind === 'absent' ? await destination.settle(item, [found.fence]) : found;
  if (!('reason' in settled)) {
    const message = `An empty write moves the head of @${handle}'s repository, and posts nothing.`;
    return { status: 'ok', message, fix: null };
  }
  const fix =
    found.kind === 'absent'
      ? "Until this passes, a send in doubt waits for the account's next post or like, or for `slotline resolve`."
      : 'Put the login right, and run this again.';
  return { status: 'fail', message: `@${handle}: ${settled.reason}`, fix };
}
