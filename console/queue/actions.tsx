import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { act } from '../data/act.ts';
import type { Channel, Item } from '../data/api.ts';
import { useView } from '../shell/view.ts';
import { wallClock } from '../text/time.ts';
import { ActButton } from '../ui/act-button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Icon } from '../ui/icon.tsx';
import { type Choice, Menu } from '../ui/menu.tsx';
import { placementOf, type When, WhenFields } from '../ui/when.tsx';
import { PublishedActions } from './published.tsx';

export const awaitsApproval = ({ state, approved }: Item, { approval }: Channel): boolean =>
  approval && !approved && (state === 'queued' || state === 'claimed');

/** `item` must be the version that is on screen, since that is the one that gets approved. */
export function Actions({ item, children }: { item: Item; children?: ComponentChildren }) {
  const { channel, may } = useView();
  const [timing, setTiming] = useState(false);
  const { id, state, lane, version } = item;
  if (state === 'published') return <PublishedActions item={item} />;

  const isWaiting = state === 'queued' || state === 'claimed';
  const release = () => act('release', { id }, 'Back in the queue');
  const withdraw = () => act('approve', { id, withdraw: true }, 'Approval withdrawn');
  const approve = () =>
    act('approve', { id, version }, 'Approved', { offer: { label: 'Undo', run: withdraw } });
  const undo = isWaiting ? { offer: { label: 'Undo', run: release } } : {};
  const changes: (Choice | false)[] = [
    { label: 'Pin or reschedule', icon: 'pin', run: () => setTiming(true) },
    state === 'queued' &&
      (lane === 'open' || lane === 'reserve') && {
        label: 'Move to the top',
        icon: 'top',
        run: () => act('move', { id, top: true }, 'Moved to the top of its lane'),
      },
    isWaiting && { label: 'Hold', icon: 'pause', run: () => act('hold', { id }, 'Held', undo) },
    state !== 'cancelled' && {
      label: 'Cancel',
      icon: 'cross',
      run: () => act('cancel', { id }, 'Cancelled', undo),
    },
  ];
  const choices = may.write ? changes.filter((choice) => choice !== false) : [];
  if (may.approve && channel.approval && item.approved)
    choices.push({ label: 'Withdraw approval', icon: 'question', run: withdraw });
  return (
    <div class="actions">
      {may.approve && awaitsApproval(item, channel) && (
        <ActButton class="button primary" run={approve}>
          <Icon name="check" />
          Approve
        </ActButton>
      )}
      {may.write && !isWaiting && <ActButton run={release}>Release</ActButton>}
      {children}
      {choices.length > 0 && <Menu label="Actions" choices={choices} />}
      {timing && <Reschedule item={item} onClose={() => setTiming(false)} />}
    </div>
  );
}

function Reschedule({ item, onClose }: { item: Item; onClose(): void }) {
  const { zone } = useView();
  const time = item.at ?? item.plannedFor ?? item.predictedAt;
  const [when, setWhen] = useState<When>({ lane: item.lane, time: time ? wallClock(time, zone) : '' });
  const where = when.lane === 'open' ? { open: true } : placementOf(when);
  return (
    <Dialog
      title="When should it go out?"
      confirm="Save"
      onConfirm={() => act('move', { id: item.id, ...where }, when.lane === 'pinned' ? 'Pinned' : 'Moved')}
      onClose={onClose}
    >
      <WhenFields when={when} onChange={setWhen} />
    </Dialog>
  );
}
