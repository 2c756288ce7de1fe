import type { Need } from '../data/api.ts';
import { itemHref } from '../shell/route.ts';
import { useView, ViewContext } from '../shell/view.ts';
import { momentOf } from '../text/time.ts';
import { Headline } from '../ui/headline.tsx';
import { Badge, Empty, Loaded, PageHead } from '../ui/parts.tsx';
import { Quoted } from '../ui/problems.tsx';
import { Said } from '../ui/said.tsx';
import { NeedAction } from './action.tsx';
import { NEED_LOOKS } from './looks.ts';

const GROUPS: { urgency: Need['urgency']; title: string; note: string }[] = [
  { urgency: 'now', title: 'Now', note: 'Slots are being lost, or will be within a day' },
  { urgency: 'soon', title: 'Soon', note: 'These will not come right by themselves' },
  { urgency: 'whenever', title: 'Whenever', note: 'Set aside on purpose' },
];

export function NeedsPage() {
  const view = useView();
  return (
    <div class="column">
      <PageHead title="Needs you" note={view.channels.length > 1 ? 'In every channel' : view.zone} />
      <Loaded query={view.needs}>
        {(needs) =>
          needs.length === 0 ? (
            <Empty icon="check" title="Nothing needs you">
              <p>The coming week is filled, and nothing is paused, held or failing.</p>
            </Empty>
          ) : (
            GROUPS.filter(({ urgency }) => needs.some((need) => need.urgency === urgency)).map(
              ({ urgency, title, note }) => (
                <section key={urgency} class="group" aria-label={title}>
                  <header>
                    <h2>{title}</h2>
                    <p class="muted">{note}</p>
                  </header>
                  <ol class="card needs">
                    {needs
                      .filter((need) => need.urgency === urgency)
                      .map((need) => (
                        <Row
                          key={`${need.channel} ${need.code} ${need.itemId ?? need.message}`}
                          need={need}
                        />
                      ))}
                  </ol>
                </section>
              ),
            )
          )
        }
      </Loaded>
    </div>
  );
}

/** It is drawn for its own channel, whose zone its times are in. */
function Row({ need }: { need: Need }) {
  const view = useView();
  const channel = view.channels.find(({ name }) => name === need.channel) ?? view.channel;
  const { code, at, itemId, text, message, other } = need;
  const isAlone = view.channels.length === 1 && channel.name === need.channel;
  const when = at && `${momentOf(at, channel.timezone, view.now)}${isAlone ? '' : ` in ${channel.timezone}`}`;
  return (
    <ViewContext.Provider value={{ ...view, channel, zone: channel.timezone }}>
      <li>
        <div class="summary">
          <p class="facts">
            <Badge {...NEED_LOOKS[code]} />
            <span class="muted small">{[!isAlone && need.channel, when].filter(Boolean).join(' · ')}</span>
          </p>
          {itemId && (
            <a class="excerpt" dir="auto" href={itemHref({ id: itemId, channel: need.channel })}>
              {text || <Headline id={itemId} />}
            </a>
          )}
          <p class={itemId ? 'muted small' : ''}>
            <Said text={message} />
            {other && <Quoted {...other} />}
          </p>
        </div>
        <NeedAction need={need} />
      </li>
    </ViewContext.Provider>
  );
}
