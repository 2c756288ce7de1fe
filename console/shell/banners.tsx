import { act } from '../data/act.ts';
import { refresh } from '../data/query.ts';
import { clockOf } from '../text/time.ts';
import { Banner } from '../ui/parts.tsx';
import { useView } from './view.ts';

export function Banners({ trouble }: { trouble?: string }) {
  const { channel, may, now, zone } = useView();
  return (
    <>
      {trouble && (
        <Banner tone="bad" icon="alert">
          <p>
            <b>This is how things stood at {clockOf(now, zone)}.</b> {trouble}
          </p>
          <button type="button" class="button" onClick={refresh}>
            Try again
          </button>
        </Banner>
      )}
      {channel.paused && (
        <Banner tone="warn" icon="pause">
          <p>
            <b>{channel.name} is paused.</b> Its slots are skipped, and its queue keeps its order.
          </p>
          {may.write && (
            <button
              type="button"
              class="button"
              onClick={() => act('resume', { channel: channel.name }, 'Resumed')}
            >
              Resume
            </button>
          )}
        </Banner>
      )}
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
