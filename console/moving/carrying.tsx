import { useLayoutEffect } from 'preact/hooks';
import type { Item } from '../data/api.ts';
import { useCell } from '../data/cell.ts';
import { useView } from '../shell/view.ts';
import { momentOf } from '../text/time.ts';
import { whyNot, yieldsToForce } from '../text/words.ts';
import { ActButton } from '../ui/act-button.tsx';
import { Icon } from '../ui/icon.tsx';
import { Moved } from '../ui/moved.tsx';
import { Problems } from '../ui/problems.tsx';
import { aim, aimAt, carried, move, putBack, type Verdict } from './carry.ts';
import { onKey } from './keys.ts';
import { placeAround, pointer } from './pointer.ts';

const NEW_LANES: Record<Item['lane'], string> = {
  pinned: 'It will be pinned there.',
  planned: 'It will share that label.',
  open: 'It will wait its turn, with no time of its own.',
  reserve: 'It will join the reserve.',
  evergreen: '',
};

/** While an item is in hand, a tap on a place aims at it, and does not open it. */
function onTap(event: MouseEvent): void {
  const place = placeAround(event.target);
  if (!place) return;
  event.preventDefault();
  event.stopPropagation();
  aimAt(place);
}

/** Says what is in hand, and what the gates say of the place that it is aimed at. A page with grips has one. */
export function Carrying() {
  const item = useCell(carried);
  const { place, verdict } = useCell(aim) ?? {};
  const at = useCell(pointer);
  useLayoutEffect(() => putBack, []);
  useLayoutEffect(() => {
    if (!item) return undefined;
    const listening = new AbortController();
    addEventListener('keydown', onKey, listening);
    document.addEventListener('click', onTap, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [item]);
  const problems = verdict && 'problems' in verdict ? verdict.problems : [];
  const force = yieldsToForce(problems);

  return (
    <div class={`carrying ${at ? 'dragged' : ''}`} role="status">
      {item && at && (
        <p class="card ghost excerpt" style={{ left: `${at.x}px`, top: `${at.y}px` }} aria-hidden="true">
          {item.text}
        </p>
      )}
      {item && (
        <div class="card stack tight">
          <b class="excerpt">Move {place ? place.label : `“${item.text}”`}</b>
          {verdict ? (
            <Judged id={item.id} verdict={verdict} />
          ) : (
            <p class="muted small">
              {place
                ? 'Asking the gates…'
                : at
                  ? 'Hold it over a place.'
                  : 'Tap a place, or use the arrow keys.'}
            </p>
          )}
          <div class="row end">
            <button type="button" class="button" onClick={putBack}>
              Put it back
            </button>
            <ActButton
              class="button primary"
              disabled={!verdict || (problems.length > 0 && !force)}
              run={() => move(force)}
            >
              {force ? 'Do it anyway' : 'Move here'}
            </ActButton>
          </div>
        </div>
      )}
    </div>
  );
}

function Judged({ id, verdict }: { id: string; verdict: Verdict }) {
  const { zone, now } = useView();
  if ('problems' in verdict) {
    return (
      <>
        <p class="state bad">
          <Icon name="cross" /> It would be refused
        </p>
        <Problems problems={verdict.problems} subject={id} tone="bad" />
      </>
    );
  }
  const { was, result } = verdict;
  const { item, moved, warnings } = result;
  const why = whyNot(item);
  return (
    <>
      <p class={`state ${item.predictedAt ? 'good' : 'warn'}`}>
        <Icon name={item.predictedAt ? 'check' : 'hourglass'} />
        {item.predictedAt
          ? `Goes out: ${momentOf(item.predictedAt, zone, now)}`
          : 'No slot would send it yet'}
      </p>
      {item.lane !== was.lane && (
        <p class="muted small">
          {NEW_LANES[item.lane]} {was.lane === 'evergreen' && 'That ends its rest, and cannot be undone.'}
        </p>
      )}
      <Moved {...moved} />
      <Problems problems={warnings.length === 0 && why ? [why] : warnings} subject={id} tone="warn" />
    </>
  );
}
