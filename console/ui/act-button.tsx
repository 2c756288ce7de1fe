import type { ComponentChildren } from 'preact';
import { useCell } from '../data/cell.ts';
import { unsettled } from '../data/settling.ts';

interface Props {
  run(): unknown;
  class?: string;
  /** For a button that shows only an icon. */
  label?: string;
  title?: string;
  /** Set while what it needs is missing or on its way. */
  disabled?: boolean;
  /** For what is safe to do twice and cannot wait for another change, as a pause cannot. */
  urgent?: boolean;
  submits?: boolean;
  children: ComponentChildren;
}

/**
 * The button for anything that changes what is stored. It takes no press until the last change has settled.
 * It is never truly disabled, since that would drop the keyboard's focus.
 */
export function ActButton({ run, label, title, disabled, urgent, submits, children, ...props }: Props) {
  const waits = useCell(unsettled) > 0 && !urgent;
  return (
    <button
      type={submits ? 'submit' : 'button'}
      class={`${props.class ?? 'button'} ${waits && !disabled ? 'settling' : ''}`}
      aria-label={label}
      title={title}
      aria-disabled={disabled || waits}
      onClick={(event) => {
        event.preventDefault();
        // Read again, since two presses can come between two drawings.
        if (disabled || (unsettled.get() > 0 && !urgent)) return;
        if (!submits || event.currentTarget.form?.reportValidity()) run();
      }}
    >
      {children}
    </button>
  );
}
