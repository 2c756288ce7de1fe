import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { notice } from '../data/act.ts';
import { useCell } from '../data/cell.ts';
import { settling } from '../data/settling.ts';
import { ActButton } from './act-button.tsx';
import { Problems } from './problems.tsx';

interface Props {
  title: string;
  confirm: string;
  /** Gives what `act` gave. The dialog closes on an answer. On none it stays, with its fields, and says why. */
  onConfirm(): Promise<unknown>;
  onClose(): void;
  children: ComponentChildren;
}

/** The browser's own modal, which traps the focus and gives it back. */
export function Dialog({ title, confirm, onConfirm, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const last = useCell(notice);
  const refusal = last?.outcome === 'done' ? undefined : last;
  useLayoutEffect(() => {
    notice.set(undefined);
    // The tap that opened it may be the first of two.
    void settling();
    dialog.current?.showModal();
  }, []);
  const closingAfter = (change: () => unknown) => async () => (await change()) && dialog.current?.close();
  function back() {
    notice.set(undefined);
    dialog.current?.close();
  }

  return (
    <dialog ref={dialog} class="card" aria-labelledby={id} onClose={onClose} onCancel={back}>
      <form class="stack">
        <h2 id={id}>{title}</h2>
        {children}
        {refusal && (
          <div class={`gates ${refusal.outcome === 'failed' ? 'bad' : 'plain'}`} role="alert">
            <p class="state">{refusal.title}</p>
            <Problems problems={refusal.problems} subject={refusal.subject} tone="bad" />
          </div>
        )}
        <div class="row end">
          <button type="button" class="button" onClick={back}>
            Back
          </button>
          <ActButton class="button primary" submits run={closingAfter(refusal?.offer?.run ?? onConfirm)}>
            {refusal?.offer?.label ?? confirm}
          </ActButton>
        </div>
      </form>
    </dialog>
  );
}
