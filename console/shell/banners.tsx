import { act } from '../data/act.ts';
import { refresh } from '../data/query.ts';
import { clockOf, dateOf, dayOf } from '../text/time.ts';
import { listOf } from '../text/words.ts';
import { ActButton } from '../ui/act-button.tsx';
import { Banner } from '../ui/parts.tsx';
import { useView } from './view.ts';

export function Banners({ trouble }: { trouble?: string }) {
  const { may, now, zone } = useView();
  return (
    <>
      {trouble && (
        <Banner tone="bad" icon="alert">
          <p>
            <b>
              This is how things stood on {dateOf(dayOf(now, zone))} at {clockOf(now, zone)}.
            </b>{' '}
            {trouble}
          </p>
          <button type="button" class="button" onClick={refresh}>
            Try again
          </button>
        </Banner>
      )}
      <Pauses />
      {!may.write && (
        <Banner tone="plain" icon="lock">
          <p>
            <b>This token can only {may.approve ? 'read and approve' : 'read'}.</b> To change anything, sign
            in with one that may write. Whoever runs Slotline can make one.
          </p>
        </Banner>
      )}
    </>
  );
}

/** Of every channel, whichever is on screen. */
function Pauses() {
  const { channels, may } = useView();
  const paused = channels.filter(({ paused }) => paused).map(({ name }) => name);
  if (paused.length === 0) return null;
  const only = paused.length === 1 ? paused[0] : undefined;
  return (
    <Banner tone="warn" icon="pause">
      <p>
        <b>{only ? `${only} is paused.` : `${listOf(paused)} are paused.`}</b> Slots are skipped, and the
        queue keeps its order.
      </p>
      {may.write && (
        <ActButton run={() => act('resume', { channel: only }, `Resumed ${listOf(paused)}`)}>
          {only ? 'Resume' : 'Resume all'}
        </ActButton>
      )}
    </Banner>
  );
}
