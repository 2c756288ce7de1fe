import { useState } from 'preact/hooks';
import { readQueue } from '../data/api.ts';
import { useQuery } from '../data/query.ts';
import { Carrying } from '../moving/carrying.tsx';
import { amend, href } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { More } from '../ui/more.tsx';
import { Empty, Loaded, PageHead, Tabs } from '../ui/parts.tsx';
import { Bulk } from './bulk.tsx';
import { Filters } from './filters.tsx';
import { filtersOf, groupsOf, LISTS, type List } from './lists.ts';
import { Rows } from './rows.tsx';
import { useSelection } from './selection.ts';

const PAGE = 50;

export function QueuePage() {
  const { channel, zone, may, params } = useView();
  const [isTicking, setTicking] = useState(false);
  const lists = LISTS.filter(({ id }) => id !== 'approve' || channel.approval);
  const list = lists.find(({ id }) => id === params.list) ?? LISTS[0];
  const mayTick = list.id !== 'published' && (may.write || (may.approve && channel.approval));

  return (
    <div class="column">
      <PageHead title="Queue" note={`${channel.cadence.join(' · ') || 'One-off slots only'} · ${zone}`}>
        <Tabs
          label="Lists"
          tabs={lists.map(({ id, label }) => ({
            label,
            href: href('queue', { channel: channel.name, list: id, search: params.search }),
            current: id === list.id,
          }))}
        />
      </PageHead>
      <div class="toolbar">
        <Filters key={list.id} list={list} />
        {mayTick && (
          <button
            type="button"
            class="button"
            aria-pressed={isTicking}
            onClick={() => setTicking(!isTicking)}
          >
            Select
          </button>
        )}
      </div>
      <Items
        key={JSON.stringify([list.id, filtersOf(list, params)])}
        list={list}
        isTicking={mayTick && isTicking}
      />
    </div>
  );
}

function Items({ list, isTicking }: { list: List; isTicking: boolean }) {
  const { channel, may, params } = useView();
  const shown = Math.max(PAGE, Number.parseInt(params.shown ?? '', 10) || 0);
  const filters = filtersOf(list, params);
  const isFiltered = Object.keys(filters).length > 0;
  const readUpTo = (most: number) => readQueue({ channel: channel.name, ...list.input, ...filters }, most);
  const query = useQuery(list.id, () => readUpTo(shown), { extent: shown });
  const groups = groupsOf(query.data?.items ?? []);
  const onScreen = groups.flatMap(({ items }) => items);
  const selection = useSelection(onScreen);
  const readAll = async () => [...(await readUpTo(Number.POSITIVE_INFINITY)).items, ...onScreen];
  const nothing = isFiltered ? (
    <Empty icon="search" title="Nothing in this list matches" />
  ) : (
    <Empty icon={list.id === 'next' ? 'list' : 'check'} title={list.empty.title}>
      <p>{list.empty.hint}</p>
      {list.id === 'next' && may.write && (
        <a class="button primary" href={href('compose', { channel: channel.name })}>
          Write the first one
        </a>
      )}
    </Empty>
  );
  return (
    <Loaded query={query}>
      {({ items, total }) =>
        total === 0 ? (
          nothing
        ) : (
          <>
            {isTicking && <Bulk {...{ list, selection, onScreen, total, readAll }} />}
            {groups.map(({ title, note, items }) => (
              <section key={title} class="group" aria-label={title}>
                <header>
                  <h2>{title}</h2>
                  <p class="muted">{note}</p>
                </header>
                <Rows
                  items={items}
                  inOrder={list.id === 'next' && !isFiltered}
                  selection={isTicking ? selection : undefined}
                />
              </section>
            ))}
            <More
              shown={items.length}
              total={total}
              noun="item"
              onMore={() => amend({ shown: String(shown + PAGE) })}
            />
            <Carrying />
          </>
        )
      }
    </Loaded>
  );
}
