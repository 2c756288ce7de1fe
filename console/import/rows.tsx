import { useState } from 'preact/hooks';
import { itemHref } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { ITEM_LOOKS, type Look } from '../text/words.ts';
import { More } from '../ui/more.tsx';
import { Badge } from '../ui/parts.tsx';
import { Problems } from '../ui/problems.tsx';
import { Timing } from '../ui/timing.tsx';
import type { Uploaded } from './upload.ts';

type Row = Uploaded['rows'][number];

const PAGE = 50;

const LOOKS: Record<Row['outcome'], Look> = {
  added: { label: 'New', tone: 'good', icon: 'plus' },
  updated: { label: 'Replaces a post', tone: 'warn', icon: 'swap' },
  skipped: { label: 'In already', tone: 'plain', icon: 'check' },
  cancelled: { ...ITEM_LOOKS.cancelled, label: 'Its row has gone' },
  refused: { label: 'Left out', tone: 'bad', icon: 'cross' },
};

/** What needs a look comes first, so that it is not lost in a long file. */
const GROUPS: { title: string; note: string; outcomes: Row['outcome'][] }[] = [
  { title: 'Left out', note: 'Mend these, and choose the file again', outcomes: ['refused'] },
  { title: 'Changed', note: 'Posts that an earlier import queued', outcomes: ['updated', 'cancelled'] },
  { title: 'New', note: 'In the order of the file', outcomes: ['added'] },
  { title: 'In already', note: 'These stay as they are', outcomes: ['skipped'] },
];

interface Props {
  rows: Row[];
  /** Set once the new rows are items, which can be opened. */
  isStored?: boolean;
}

export const Rows = ({ rows, isStored }: Props) => (
  <>
    {GROUPS.map(({ title, note, outcomes }) => {
      const own = rows.filter(({ outcome }) => outcomes.includes(outcome));
      return (
        own.length > 0 && (
          <section key={title} class="group" aria-label={title}>
            <header>
              <h2>{title}</h2>
              <p class="muted">{note}</p>
            </header>
            <List rows={own} isStored={isStored} />
          </section>
        )
      );
    })}
  </>
);

function List({ rows, isStored }: Props) {
  const { channel } = useView();
  const [shown, setShown] = useState(PAGE);
  return (
    <>
      <ol class="card items">
        {rows.slice(0, shown).map(({ row, outcome, text, item, problems }) => (
          <li>
            {item ? (
              <Timing item={item} />
            ) : (
              <span class="timing">
                <Badge {...LOOKS.refused} />
              </span>
            )}
            <div class="summary">
              {text && (
                <a
                  class="excerpt"
                  dir="auto"
                  href={item && (isStored || outcome === 'skipped') ? itemHref(item) : undefined}
                >
                  {text}
                </a>
              )}
              <p class="facts">
                {item && item.channel !== channel.name && (
                  <Badge label={item.channel} tone="plain" icon="send" />
                )}
                {item?.lane === 'pinned' && <Badge label="Pinned" tone="info" icon="pin" />}
                {(outcome === 'updated' || outcome === 'cancelled') && <Badge {...LOOKS[outcome]} />}
              </p>
              <Problems
                problems={problems.map(({ itemId: _, ...problem }) => problem)}
                tone={item ? 'warn' : 'bad'}
              />
            </div>
            {row && <span class="muted small row-number">Row {row}</span>}
          </li>
        ))}
      </ol>
      {rows.length > PAGE && (
        <More shown={shown} total={rows.length} noun="row" onMore={() => setShown(shown + PAGE)} />
      )}
    </>
  );
}
