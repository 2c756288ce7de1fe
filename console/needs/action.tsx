import { useState } from 'preact/hooks';
import { act, notice } from '../data/act.ts';
import type { Need } from '../data/api.ts';
import { href, itemHref, slotHref } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { wallClock } from '../text/time.ts';
import { ActButton } from '../ui/act-button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { placementOf, type When, WhenFields } from '../ui/when.tsx';

const link = (label: string, address: string) => (
  <a class="button" href={address}>
    {label}
  </a>
);

/** The one thing to do about a need. What must be read first, as an approval must, is a link to where it is shown. */
export function NeedAction({ need }: { need: Need }) {
  const { may, zone } = useView();
  const { code, channel, at, itemId, slotId, other } = need;
  const id = itemId ?? '';
  switch (code) {
    case 'unconfirmed':
    case 'login_failed':
    case 'destination_down':
    case 'cut_short':
      return slotId
        ? link(code === 'unconfirmed' && may.write ? 'Resolve' : 'See the slot', slotHref(slotId))
        : null;
    case 'paused':
    case 'pin_paused':
      return may.write ? (
        <ActButton run={() => act('resume', { channel }, `Resumed ${channel}`)}>Resume</ActButton>
      ) : null;
    case 'pin_missed':
      return may.write ? <SendAgain id={id} /> : null;
    case 'held':
    case 'video_trouble':
    case 'will_be_set_aside':
      return link(may.write ? 'Edit' : 'Open', itemHref({ id, channel }));
    case 'stuck':
      return other && link('Open the other', itemHref({ id: other.id, channel }));
    case 'more_held':
      return link('See them', href('queue', { channel, list: 'aside' }));
    case 'more_at_risk':
      return link('See them', href('queue', { channel }));
    case 'not_approved':
      return link('Review', href('queue', { channel, list: 'approve' }));
    case 'gap':
      return may.write && at ? link('Fill it', href('compose', { channel, at: wallClock(at, zone) })) : null;
    case 'feed_failing':
      return link('See the feeds', href('feeds', { channel }));
    // These take the settings or a terminal, as their sentences say.
    case 'not_running':
    case 'login_expiring':
    case 'stranded_stock':
      return null;
  }
}

/** A missed pin cannot be released until it has another time, so this does both. */
function SendAgain({ id }: { id: string }) {
  const [when, setWhen] = useState<When>();
  async function send(when: When) {
    const where = when.lane === 'open' ? { open: true } : placementOf(when);
    const release = () => act('release', { id }, 'Back in the queue');
    // After a refused release, the move has been made already.
    await act('move', { id, ...where }, 'Moved');
    return notice.get()?.outcome !== 'failed' && release();
  }
  return (
    <>
      <ActButton run={() => setWhen({ lane: 'open', time: '' })}>Reschedule</ActButton>
      {when && (
        <Dialog
          title="When should it go out?"
          confirm="Queue it"
          onConfirm={() => send(when)}
          onClose={() => setWhen(undefined)}
        >
          <WhenFields when={when} onChange={setWhen} />
        </Dialog>
      )}
    </>
  );
}
