import { useEffect } from 'preact/hooks';
import { SECOND } from '../../src/domain/time.ts';
import type { MovedView } from '../../src/operations/changes/moved.ts';
import { notice } from '../data/act.ts';
import { useCell } from '../data/cell.ts';
import { count } from '../text/words.ts';
import { Icon } from '../ui/icon.tsx';
import { Problems } from '../ui/parts.tsx';

const dismiss = () => notice.set(undefined);

function Moved({ count: total, later, partial, items: [first] }: MovedView) {
  if (!first) return null;
  const what = total === 1 ? `“${first.text}” ${later ? 'later' : 'earlier'}` : count(total, 'other item');
  return <p class="muted small">That moves {partial && total > 1 ? `at least ${what}` : what}.</p>;
}

export function Toast() {
  const shown = useCell(notice);
  useEffect(() => {
    // What has something to read stays until it is dismissed.
    if (!shown || shown.problems.length > 0) return undefined;
    const timer = setTimeout(dismiss, 6 * SECOND);
    return () => clearTimeout(timer);
  }, [shown]);
  const accept = () => {
    dismiss();
    shown?.offer?.run();
  };

  return (
    <div class="toast" role="alert">
      {shown && (
        <div class="card">
          <div class="row">
            <span class={`disc ${shown.failed ? 'bad' : 'good'}`}>
              <Icon name={shown.failed ? 'alert' : 'check'} />
            </span>
            <b>{shown.title}</b>
            {shown.offer && (
              <button type="button" class="button" onClick={accept}>
                {shown.offer.label}
              </button>
            )}
            <button type="button" class="tool" aria-label="Dismiss" onClick={dismiss}>
              <Icon name="cross" />
            </button>
          </div>
          {shown.moved && <Moved {...shown.moved} />}
          <Problems problems={shown.problems} tone={shown.failed ? 'bad' : 'warn'} />
        </div>
      )}
    </div>
  );
}
