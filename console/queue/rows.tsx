import { useLayoutEffect, useRef } from 'preact/hooks';
import { act } from '../data/act.ts';
import type { Item } from '../data/api.ts';
import { useView } from '../shell/view.ts';
import { ActButton } from '../ui/act-button.tsx';
import { Icon } from '../ui/icon.tsx';
import { Actions } from './actions.tsx';
import { Summary, Timing } from './summary.tsx';

type Way = 'up' | 'down';

const KEYS: Record<string, Way> = { ArrowUp: 'up', ArrowDown: 'down' };

/** Two items can trade places only if nothing but their order tells them apart. A pin or a label outranks it. */
const arePeers = (a: Item, b: Item): boolean =>
  a.state === 'queued' &&
  b.state === 'queued' &&
  a.lane === b.lane &&
  a.lane !== 'pinned' &&
  a.plannedFor === b.plannedFor;

/** `inOrder` says that no item is left out between these, so that a row's neighbour is its real one. */
export function Rows({ items, inOrder }: { items: Item[]; inOrder: boolean }) {
  const { may } = useView();
  const moving = useRef(false);
  // A browser drops the focus of an element that is moved, which would end a run of key presses.
  const focused = document.activeElement;
  useLayoutEffect(() => {
    if (focused instanceof HTMLElement && document.activeElement === document.body) focused.focus();
  });

  const peerOf = (item: Item, index: number, way: Way) =>
    way === 'up'
      ? items.findLast((other, place) => place < index && arePeers(item, other))
      : items.find((other, place) => place > index && arePeers(item, other));

  async function move(item: Item, index: number, way: Way) {
    const peer = peerOf(item, index, way);
    if (!peer || moving.current || !inOrder || !may.write) return;
    moving.current = true;
    await act('move', { id: item.id, [way === 'up' ? 'before' : 'after']: peer.id }, `Moved ${way}`);
    moving.current = false;
  }

  return (
    <ol class="card items">
      {items.map((item, index) => (
        <li
          key={item.id}
          onKeyDown={(event) => {
            const way = event.altKey && KEYS[event.key];
            if (!way) return;
            event.preventDefault();
            void move(item, index, way);
          }}
        >
          <Timing item={item} />
          <Summary item={item} />
          <Actions item={item}>
            {inOrder &&
              may.write &&
              (peerOf(item, index, 'up') ?? peerOf(item, index, 'down')) &&
              (['up', 'down'] as const).map((way) => (
                <ActButton
                  key={way}
                  class="tool"
                  label={`Move ${way}`}
                  title={`Move ${way} (Alt+${way === 'up' ? '↑' : '↓'})`}
                  disabled={!peerOf(item, index, way)}
                  run={() => move(item, index, way)}
                >
                  <Icon name={way} />
                </ActButton>
              ))}
          </Actions>
        </li>
      ))}
    </ol>
  );
}
