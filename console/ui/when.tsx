import { useId } from 'preact/hooks';
import type { Lane } from '../../src/domain/items/item.ts';
import { useView } from '../shell/view.ts';

export interface When {
  lane: Lane;
  /** On the channel's clocks, with no offset. The server knows the zone. */
  time: string;
}

const LANES: { lane: Lane; label: string; hint: string }[] = [
  { lane: 'open', label: 'In turn', hint: 'It waits in the queue, and takes a slot that is free.' },
  { lane: 'pinned', label: 'Pinned', hint: 'It goes at this time and no other.' },
  {
    lane: 'planned',
    label: 'Not before',
    hint: 'A label. It takes the slot at that time, or the first free one after.',
  },
  { lane: 'reserve', label: 'Reserve', hint: 'It goes only when a slot would otherwise be empty.' },
];

export const needsTime = ({ lane }: When): boolean => lane === 'pinned' || lane === 'planned';

export const placementOf = ({ lane, time }: When) =>
  ({
    open: {},
    evergreen: {},
    pinned: { at: time },
    planned: { plannedFor: time },
    reserve: { reserve: true },
  })[lane];

export function WhenFields({ when, onChange }: { when: When; onChange(when: When): void }) {
  const { zone } = useView();
  const name = useId();
  return (
    <div class="stack tight">
      <div class="tabs wide" role="radiogroup" aria-label="When">
        {LANES.map(({ lane, label }) => (
          <label key={lane}>
            <input
              type="radio"
              name={name}
              checked={lane === when.lane}
              onChange={() => onChange({ ...when, lane })}
            />
            {label}
          </label>
        ))}
      </div>
      <p class="muted small">{LANES.find(({ lane }) => lane === when.lane)?.hint}</p>
      {needsTime(when) && (
        <label class="field">
          Time in {zone}
          <input
            type="datetime-local"
            required
            step={/:\d\d:(?!00)\d\d$/.test(when.time) ? 1 : 60}
            value={when.time.replace(/(T\d\d:\d\d):00$/, '$1')}
            onInput={({ currentTarget }) => onChange({ ...when, time: currentTarget.value })}
          />
        </label>
      )}
    </div>
  );
}
