import type { Problem } from '../../domain/errors.ts';
import type { Item, ItemMove } from '../../domain/items/item.ts';
import { finding } from '../../domain/problems/finding.ts';
import { remedy, say } from '../../domain/problems/sentence.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import { isStoppedReturn, NEVER_AGAIN } from '../unpublish/mark.ts';
import { versionOf } from '../views.ts';

/** New content voids an approval, so content that is as it was is left out of the move. */
export function withoutSameContent(item: Item, move: ItemMove): ItemMove {
  const { content, ...rest } = move.set ?? {};
  return content && versionOf({ ...item, ...move.set }) === versionOf(item) ? { ...move, set: rest } : move;
}

/** Warns where a change succeeds, and yet leaves its item unable to go out. */
export function surprisesOf(before: Item, after: Item, { approval }: Channel): Problem[] {
  const { id, state, setAside } = after;
  const findings = [];
  if (setAside && state === before.state) {
    const words = say`It is still ${state}, and will not go out. ${setAside} ${isStoppedReturn(after) ? NEVER_AGAIN : remedy('release', id)}`;
    findings.push(finding('still_set_aside', words));
  }
  if (approval && before.approved && !after.approved && state !== 'published')
    findings.push(finding('approval_voided', 'Its content has changed, which voids its approval.'));
  return findings.map((found) => ({ ...found, itemId: id }));
}
