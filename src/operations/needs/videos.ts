import { mayMove } from '../../domain/items/video.ts';
import { remedy, say } from '../../domain/problems/sentence.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { readUploads } from '../../store/rows/videos.ts';
import type { Outlook } from '../reports/look-ahead.ts';
import { about, ITEMS_NAMED, type Need } from './need.ts';

/** The videos of the next slots that are in trouble. One is uploaded only shortly before its time. */
export async function videoNeeds({ store }: Runtime, { snapshot, coming }: Outlook): Promise<Need[]> {
  const tx = new Transaction(store, { readOnly: true });
  const needs: Need[] = [];
  for (const { at, itemId } of coming.slice(0, ITEMS_NAMED)) {
    const item = snapshot.items.find(({ id }) => id === itemId);
    if (!item || !mayMove(item)) continue;
    const upload = Object.values(await readUploads(tx, item)).find(
      ({ warned, state }) => warned && state !== 'ready',
    );
    if (!upload) continue;
    const [what, advice] =
      upload.state === 'refused'
        ? (['cannot go out', 'change_video'] as const)
        : (['is not ready', 'await_video'] as const);
    const words = say`Its video ${what}. ${upload.reason ?? ''} ${remedy(advice, item.id)}`;
    needs.push({ code: 'video_trouble', urgency: 'now', at, ...about(item), ...words });
  }
  return needs;
}
