import { notice } from '../data/act.ts';
import type { Cell } from '../data/cell.ts';
import { ActButton } from '../ui/act-button.tsx';

/** It asks no question, and offers the typing back. */
export function Discard<T>({ store, disabled }: { store: Cell<T | undefined>; disabled?: boolean }) {
  function discard() {
    const typed = store.get();
    const run = () => {
      store.set(typed);
      notice.set(undefined);
    };
    store.set(undefined);
    notice.set({ title: 'Discarded', outcome: 'done', problems: [], offer: { label: 'Undo', run } });
  }
  return (
    <ActButton class="button quiet" disabled={disabled} run={discard}>
      Discard
    </ActButton>
  );
}
