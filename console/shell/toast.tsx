import { useEffect } from 'preact/hooks';
import { SECOND } from '../../src/domain/time.ts';
import { notice } from '../data/act.ts';
import { useCell } from '../data/cell.ts';
import { ActButton } from '../ui/act-button.tsx';
import { Icon } from '../ui/icon.tsx';
import { Moved } from '../ui/moved.tsx';
import { Problems } from '../ui/problems.tsx';

const SIGNS = {
  done: { tone: 'good', icon: 'check' },
  needless: { tone: 'plain', icon: 'question' },
  failed: { tone: 'bad', icon: 'alert' },
} as const;

const dismiss = () => notice.set(undefined);

export function Toast() {
  const shown = useCell(notice);
  useEffect(() => {
    if (!shown) return undefined;
    // What has something to read stays until the reader moves on: by typing, by a link or by another change.
    const timer = shown.problems.length > 0 ? undefined : setTimeout(dismiss, 6 * SECOND);
    addEventListener('input', dismiss);
    return () => {
      clearTimeout(timer);
      removeEventListener('input', dismiss);
    };
  }, [shown]);

  return (
    <div class="toast" role="alert">
      {shown && (
        <div class="card">
          <div class="row">
            <span class={`disc ${SIGNS[shown.outcome].tone}`}>
              <Icon name={SIGNS[shown.outcome].icon} />
            </span>
            <b>{shown.title}</b>
            {shown.offer && <ActButton run={shown.offer.run}>{shown.offer.label}</ActButton>}
            <button type="button" class="tool" aria-label="Dismiss" onClick={dismiss}>
              <Icon name="cross" />
            </button>
          </div>
          {shown.moved && <Moved {...shown.moved} />}
          <Problems
            problems={shown.problems}
            subject={shown.subject}
            tone={shown.outcome === 'failed' ? 'bad' : 'warn'}
          />
        </div>
      )}
    </div>
  );
}
