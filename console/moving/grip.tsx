import { useCell } from '../data/cell.ts';
import { Icon } from '../ui/icon.tsx';
import { aim, type Carried, carried, drop, pickUp, putBack } from './carry.ts';
import { press } from './pointer.ts';

/** Dragged, it carries the item. Pressed, it picks the item up, for a tap or the arrow keys to aim. */
export function Grip({ item }: { item: Carried }) {
  const isCarried = useCell(carried)?.id === item.id;
  return (
    <button
      type="button"
      class="grip"
      data-grip={item.id}
      aria-label={`Move “${item.text}”`}
      aria-pressed={isCarried}
      title="Drag to move, or press and use the arrow keys"
      onPointerDown={(event) => {
        event.stopPropagation();
        press(event, item);
      }}
      onClick={({ detail: clicks }) => {
        if (!isCarried) pickUp(item);
        // The space bar clicks no times.
        else if (clicks === 0 && aim.get()) void drop();
        else if (clicks < 2) putBack();
      }}
    >
      <Icon name="grip" />
    </button>
  );
}
