import { read, type Slot, type TrailEvent } from '../data/api.ts';
import { useQuery } from '../data/query.ts';
import { href, wayBackTo } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { dayOf, momentOf } from '../text/time.ts';
import { Icon } from '../ui/icon.tsx';
import { Empty, Loaded, PageHead, Panel } from '../ui/parts.tsx';
import { Trail } from '../ui/trail.tsx';
import { Candidates } from './candidates.tsx';
import { explain } from './explain.ts';
import { Path } from './path.tsx';
import { candidatesOf, pathOf, unlistedIn } from './story.ts';
import { Verdict } from './verdict.tsx';

export function SlotPage() {
  const { id = '' } = useView().params;
  const query = useQuery(id, () => read('trail', { id }));
  return (
    <div class="column">
      <Loaded query={query}>
        {({ slot, events }) =>
          slot ? <Story slot={slot} events={events} /> : <Empty icon="search" title="There is no such slot" />
        }
      </Loaded>
    </div>
  );
}

function Story({ slot, events }: { slot: Slot; events: TrailEvent[] }) {
  const { zone, now } = useView();
  const candidates = candidatesOf(slot, events);
  const unlisted = unlistedIn(events);
  const day = dayOf(slot.at, zone);
  return (
    <>
      <PageHead
        title={momentOf(slot.at, zone, now)}
        note={`${slot.oneOff ? 'A one-off slot' : 'A slot'} of ${slot.channel} · ${zone}`}
      >
        <a
          class="button"
          href={
            wayBackTo('calendar', slot.channel) ?? href('calendar', { channel: slot.channel, week: day, day })
          }
        >
          <Icon name="left" />
          Calendar
        </a>
      </PageHead>
      <Verdict slot={slot} {...explain(slot, candidates, unlisted, events.at(-1)?.check)} />
      <Panel title="Path">
        <Path stops={pathOf(events)} />
      </Panel>
      {candidates.length > 0 && (
        <Panel title="Candidates" note="In the order that the slot met them">
          <Candidates candidates={candidates} unlisted={unlisted} />
        </Panel>
      )}
      <details class="card panel">
        <summary>Full trail</summary>
        <Trail events={events} zone={zone} />
      </details>
    </>
  );
}
