import { useView } from '../shell/view.ts';
import { dateOf, dayOf, secondOf } from '../text/time.ts';
import { SLOT_LOOKS } from '../text/words.ts';
import { Icon } from '../ui/icon.tsx';
import { Check } from '../ui/problems.tsx';
import type { Stop } from './story.ts';

/** The states as stops on a line, with each refusal written on the stretch that it caused. */
export function Path({ stops }: { stops: Stop[] }) {
  const { zone } = useView();
  return (
    <ol class={`path ${stops.length > 6 ? 'long' : ''}`} aria-label="Path through the states">
      {stops.map(({ state, at, checks }) => {
        const { label, tone, icon } = SLOT_LOOKS[state];
        return (
          <li class={tone}>
            <span class="disc">
              <Icon name={icon} />
            </span>
            <b>{label}</b>
            <span class="turn bad">
              {checks.map((name) => (
                <Check key={name} name={name} />
              ))}
            </span>
            <time dateTime={at}>
              {dateOf(dayOf(at, zone))} {secondOf(at, zone)}
            </time>
          </li>
        );
      })}
    </ol>
  );
}
