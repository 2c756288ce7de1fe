import { useState } from 'preact/hooks';
import { act, notice } from '../data/act.ts';
import type { Item } from '../data/api.ts';
import { asApiError } from '../data/http.ts';
import { useView } from '../shell/view.ts';
import { count } from '../text/words.ts';
import { ActButton } from '../ui/act-button.tsx';
import { awaitsApproval } from './actions.tsx';
import type { List } from './lists.ts';
import type { Selection } from './selection.ts';

interface Props {
  list: List;
  selection: Selection;
  onScreen: Item[];
  total: number;
  readAll(): Promise<Item[]>;
}

/** Does one thing to all the ticked items, or to none. */
export function Bulk({ list, selection, onScreen, total, readAll }: Props) {
  const { channel, may } = useView();
  const [isReading, setReading] = useState(false);
  const { items, reachesFurther } = selection;
  const isWhole = onScreen.every(selection.has);
  const after = () => selection.set([]);

  function tickAll() {
    setReading(true);
    const failed = (error: unknown) =>
      notice.set({
        title: 'The rest could not be read',
        outcome: 'failed',
        problems: asApiError(error).problems,
      });
    void readAll()
      .then(selection.set, failed)
      .finally(() => setReading(false));
  }

  function button(label: string, done: string, name: 'hold' | 'cancel' | 'release', reached: Item[]) {
    const ids = reached.map(({ id }) => id);
    const undo = undoingOf(reached);
    const offer = undo && { label: 'Undo', run: () => act(undo, { ids }, 'Undone') };
    const run = () => act(name, { ids }, `${done} ${count(ids.length, 'item')}`, { offer, after });
    return (
      <ActButton disabled={isReading || ids.length === 0} run={run}>
        {label}
      </ActButton>
    );
  }

  // Only what is on screen can be approved, and only as it stands there.
  const unread = reachesFurther ? [] : items.filter((item) => awaitsApproval(item, channel));
  function approve() {
    const ids = unread.map(({ id }) => id);
    const versions = Object.fromEntries(unread.map(({ id, version }) => [id, version]));
    const offer = {
      label: 'Undo',
      run: () => act('approve', { ids, withdraw: true }, 'Approvals withdrawn'),
    };
    return act('approve', { ids, versions }, `Approved ${count(ids.length, 'item')}`, { offer, after });
  }

  return (
    <div class="card bulk">
      <label class="row">
        <input
          type="checkbox"
          aria-label="Select all that are shown"
          checked={isWhole}
          indeterminate={!isWhole && items.length > 0}
          onChange={() => selection.set(isWhole ? [] : onScreen)}
        />
        <b role="status">{items.length.toLocaleString('en')} selected</b>
      </label>
      {isWhole && items.length < total && (
        <button type="button" class="button quiet" disabled={isReading} onClick={tickAll}>
          Select all {total.toLocaleString('en')}
        </button>
      )}
      <div class="row">
        {may.approve && channel.approval && list.id !== 'aside' && (
          <ActButton
            class="button primary"
            title={reachesFurther ? 'Only what is on screen can be approved.' : undefined}
            disabled={isReading || unread.length === 0}
            run={approve}
          >
            Approve
          </ActButton>
        )}
        {may.write &&
          (list.id === 'aside'
            ? button('Release', 'Released', 'release', items)
            : button('Hold', 'Held', 'hold', items))}
        {may.write &&
          button(
            'Cancel items',
            'Cancelled',
            'cancel',
            items.filter(({ state }) => state !== 'cancelled'),
          )}
      </div>
    </div>
  );
}

const UNDOINGS: Partial<Record<Item['state'], 'hold' | 'cancel' | 'release'>> = {
  queued: 'release',
  claimed: 'release',
  held: 'hold',
  cancelled: 'cancel',
};

/** The one change that would put them all back, if there is one. */
function undoingOf(items: Item[]) {
  const [undoing, ...others] = new Set(items.map(({ state }) => UNDOINGS[state]));
  return others.length === 0 ? undoing : undefined;
}
