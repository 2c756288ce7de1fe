import type { Rejected, Unavailable } from '../../destinations/port.ts';
import type { ReadyClips } from '../../destinations/video.ts';
import type { Item } from '../../domain/items/item.ts';
import { clipsOf, GIF } from '../../domain/items/video.ts';
import { deadlineOf, type Slot } from '../../domain/slot-run/slot.ts';
import { type Instant, MINUTE, SECOND } from '../../domain/time.ts';
import type { StoredLedger } from '../../runtime/stored-ledger.ts';
import { advanceUpload, HEAD_START } from './upload.ts';
import { warnOfVideo } from './warn.ts';

/** A slot that opens before its video is ready looks again this long before its time, and so can still be on time. */
const LAST_LOOK = 20 * SECOND;
/** A video that was only just given to its slot gets this long, however late that is. */
const LEAST_WAIT = 5 * MINUTE;
/** A slot that is later than this is worth a warning. A GIF goes as a still instead. */
const LATE = MINUTE;

/** `lookAt` is when the slot should come back, if that is before its time. */
export type NotReady = (Rejected | Unavailable) & { lookAt?: Instant };

/** The clips of the item that a slot holds, once the destination has them all. Each note is on a GIF that will not move. */
export async function readyClips(
  ledger: StoredLedger,
  slot: Slot,
  item: Item,
): Promise<{ kind: 'ready'; clips: ReadyClips; notes: string[] } | NotReady> {
  const { channel, now, work } = ledger;
  const clips: ReadyClips = clipsOf(item, channel);
  const notes: string[] = [];
  const waiting = (reason: string, lookAt = slot.at - LAST_LOOK): NotReady => ({
    kind: 'unavailable',
    cause: 'destination_down',
    reason,
    lookAt: now() < lookAt - LAST_LOOK / 2 ? lookAt : undefined,
  });
  if (clips.some(Boolean) && now() < slot.at - HEAD_START - LAST_LOOK)
    return waiting('Its video is uploaded nearer the time.', slot.at - HEAD_START);

  let notReady: NotReady | undefined;
  for (const [post, clip] of clips.entries()) {
    if (!clip) continue;
    const until = Math.min(deadlineOf(slot, channel), makesWayAt(ledger, slot, now()));
    const delivery = { channel, item, post, clip, until, spentAt: slot.sentAt };
    const { state, ticket, since, outage, reason = '' } = await advanceUpload(work.runtime, delivery);
    if (outage) return outage;
    const isLate = now() >= slot.at + Math.min(LATE, channel.grace / 2);
    if (state === 'ready') clips[post] = { ...clip, ticket };
    else if (clip.mimeType === GIF && (state === 'refused' || isLate)) {
      clips[post] = undefined;
      notes.push(`Its GIF goes as a still. ${reason}`);
    } else if (state === 'refused') return { kind: 'rejected', reason, remedy: 'change_video' };
    else if (now() >= makesWayAt(ledger, slot, since))
      return {
        kind: 'rejected',
        reason: `Its video was not ready in time. ${reason}`,
        remedy: 'retry_video',
      };
    else {
      if (isLate) await warnOfVideo(work.runtime, delivery, slot.id);
      notReady ??= waiting(reason);
    }
  }
  return notReady ?? { kind: 'ready', clips, notes };
}

/** When a slot stops waiting for a video. One that may take a substitute keeps the second half of its grace for that. */
function makesWayAt({ channel }: StoredLedger, slot: Slot, since: Instant): Instant {
  if (slot.oneOff || slot.substituteCycles >= channel.maxSubstitutes) return Number.POSITIVE_INFINITY;
  return Math.max(slot.at + channel.grace / 2, since + Math.min(LEAST_WAIT, channel.grace / 2));
}
