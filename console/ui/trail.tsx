import type { TrailEvent } from '../data/api.ts';
import { dateOf, dayOf, secondOf } from '../text/time.ts';
import { Check, Quoted } from './problems.tsx';
import { Said } from './said.tsx';

export const Trail = ({ events, zone }: { events: TrailEvent[]; zone: string }) => (
  <ol class="trail">
    {events.map(({ seq, at, by, to, check, reason, other, objection }) => (
      <li key={seq}>
        <time dateTime={at}>
          {dateOf(dayOf(at, zone))} {secondOf(at, zone)}
        </time>
        <b>{to.replace('_', ' ')}</b>
        <p>
          {check && <Check name={check} />} <Said text={reason} /> {by && <span class="muted">By {by}.</span>}
          {other ? (
            <Quoted {...other} after={reason} />
          ) : (
            objection?.other && <Quoted {...objection.other} after={reason} />
          )}
        </p>
      </li>
    ))}
  </ol>
);
