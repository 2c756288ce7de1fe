import { useLayoutEffect, useRef } from 'preact/hooks';
import { act } from '../data/act.ts';
import type { Item } from '../data/api.ts';
import { useCell } from '../data/cell.ts';
import { carried, dropOn, type Where } from '../moving/carry.ts';
import { Grip } from '../moving/grip.tsx';
import { useView } from '../shell/view.ts';
import { headline } from '../text/words.ts';
import { ActButton } from '../ui/act-button.tsx';
import { Icon } from '../ui/icon.tsx';
import { Timing } from '../ui/timing.tsx';
import { Actions } from './actions.tsx';
import type { Selection } from './selection.ts';
import { Summary } from './summary.tsx';

type Way = 'up' | 'down';

const KEYS: Record<string, Way> = { ArrowUp: 'up', ArrowDown: 'down' };

/** Whether its rank has a say in its turn. That of a pinned or a resting item has none. */
const isRanked = ({ state, lane }: Item): boolean =>
  state === 'queued' && lane !== 'pinned' && lane !== 'evergreen';

/** Two items can trade places only if nothing but their order tells them apart. A pin or a label outranks it. */
const arePeers = (a: Item, b: Item): boolean =>
  isRanked(a) && isRanked(b) && a.lane === b.lane && a.plannedFor === b.plannedFor;

interface Props {
  items: Item[];
  /** Set if no item is left out between these, so that a row's neighbour is its real one. */
  inOrder: boolean;
  /** Given while rows are being ticked. */
  selection?: Selection;
}

export function Rows({ items, inOrder, selection }: Props) {
  const { may } = useView();
  const moving = useRef(false);
  const inHand = useCell(carried);
  const from = items.findIndex(({ id }) => id === inHand?.id);
  const mayMove = inOrder && may.write && !selection;
  // A browser drops the focus of an element that is moved, which would end a run of key presses.
  const focused = document.activeElement;
  useLayoutEffect(() => {
    if (focused instanceof HTMLElement && document.activeElement === document.body) focused.focus();
  });

  const peerOf = (item: Item, index: number, way: Way) =>
    way === 'up'
      ? items.findLast((other, place) => place < index && arePeers(item, other))
      : items.find((other, place) => place > index && arePeers(item, other));

  function placeOf(item: Item, index: number): Where | undefined {
    const [above, below] = [peerOf(item, index, 'up'), peerOf(item, index, 'down')];
    return above ? { after: above.id } : below && { before: below.id };
  }

  async function move(item: Item, index: number, way: Way) {
    const peer = peerOf(item, index, way);
    if (!peer || moving.current || !mayMove) return;
    moving.current = true;
    await act('move', { id: item.id, [way === 'up' ? 'before' : 'after']: peer.id }, `Moved ${way}`);
    moving.current = false;
  }

  function rowOf(item: Item, index: number) {
    const { id, channel, state, lane } = item;
    const side = from >= 0 && index > from ? 'after' : 'before';
    const isPlace = inHand && index !== from && isRanked(item);
    const beside = mayMove ? placeOf(item, index) : undefined;
    return (
      <li
        key={id}
        class={side}
        {...dropOn(isPlace ? { label: `${side} “${headline(item, 40)}”`, where: { [side]: id } } : undefined)}
        onKeyDown={(event) => {
          const way = event.altKey && KEYS[event.key];
          if (!way) return;
          event.preventDefault();
          void move(item, index, way);
        }}
      >
        {selection && (
          <label class="tick">
            <input
              type="checkbox"
              aria-label={`Select “${headline(item, 60)}”`}
              checked={selection.has(item)}
              onClick={({ shiftKey }) => selection.toggle(item, shiftKey)}
            />
          </label>
        )}
        <Timing item={item} />
        <Summary item={item} />
        {!selection && (
          <Actions item={item}>
            {beside &&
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
            {mayMove && state === 'queued' && lane !== 'evergreen' && (
              <Grip item={{ id, channel, text: headline(item, 60), beside }} />
            )}
          </Actions>
        )}
      </li>
    );
  }

  return <ol class={`card items ${selection ? 'ticking' : ''}`}>{items.map(rowOf)}</ol>;
}
