import { useEffect, useRef, useState } from 'preact/hooks';
import { ActButton } from './act-button.tsx';
import { Icon, type IconName } from './icon.tsx';

export interface Choice {
  label: string;
  icon: IconName;
  run(): unknown;
  urgent?: boolean;
}

export function Menu({ label, choices }: { label: string; choices: Choice[] }) {
  const [open, setOpen] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  const close = () => {
    setOpen(false);
    root.current?.querySelector('button')?.focus();
  };

  useEffect(() => {
    if (!open) return undefined;
    const listening = new AbortController();
    const closeIfOutside = ({ target }: Event) => root.current?.contains(target as Node) || setOpen(false);
    addEventListener('pointerdown', closeIfOutside, listening);
    addEventListener('focusin', closeIfOutside, listening);
    addEventListener('keydown', ({ key }) => key === 'Escape' && close(), listening);
    root.current?.querySelector('ul')?.scrollIntoView({ block: 'nearest' });
    return () => listening.abort();
  }, [open]);

  return (
    <div class="menu" ref={root}>
      <button
        type="button"
        class="tool"
        aria-label={label}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <Icon name="more" />
      </button>
      {open && (
        <ul class="card">
          {choices.map(({ label, icon, run, urgent }) => (
            <li key={label}>
              <ActButton
                class="choice"
                urgent={urgent}
                run={() => {
                  close();
                  run();
                }}
              >
                <Icon name={icon} />
                {label}
              </ActButton>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
