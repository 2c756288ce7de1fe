import { useState } from 'preact/hooks';
import type { Problem } from '../../src/domain/errors.ts';
import { itemHref } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { momentOf } from '../text/time.ts';
import type { Look } from '../text/words.ts';
import { More } from '../ui/more.tsx';
import { Badge } from '../ui/parts.tsx';
import { Problems } from '../ui/problems.tsx';
import { Timing } from '../ui/timing.tsx';
import type { Uploaded } from './upload.ts';

type Row = Uploaded['rows'][number];

const PAGE = 50;

const LEFT_OUT: Look = { label: 'Left out', tone: 'bad', icon: 'cross' };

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
  const [shown, setShown] = useState(PAGE);
  return (
    <>
      <ol class="card items">
        {rows.slice(0, shown).map((row) => (
          <Line {...row} isStored={isStored || row.outcome === 'skipped'} />
        ))}
      </ol>
      {rows.length > PAGE && (
        <More shown={shown} total={rows.length} noun="row" onMore={() => setShown(shown + PAGE)} />
      )}
    </>
  );
}

function Line({
  row,
  outcome,
  text,
  item,
  onceApprovedAt,
  problems,
  isStored,
}: Row & Pick<Props, 'isStored'>) {
  const { channel, zone, now } = useView();
  const { at, plannedFor } = item ?? {};
  const predictedAt = item?.predictedAt ?? onceApprovedAt;
  const needsApproval = item !== null && (onceApprovedAt !== null || problems.some(isAboutApproval));
  return (
    <li>
      {item ? (
        <Timing item={{ ...item, predictedAt }} />
      ) : (
        <span class="timing">
          <Badge {...LEFT_OUT} />
        </span>
      )}
      <div class="summary">
        {text && (
          <a class="excerpt" dir="auto" href={item && isStored ? itemHref(item) : undefined}>
            {text}
          </a>
        )}
        <p class="facts">
          {item && item.channel !== channel.name && <Badge label={item.channel} tone="plain" icon="send" />}
          {at && (
            <Badge
              label={predictedAt ? 'Pinned' : `Pinned to ${momentOf(at, zone, now)}`}
              tone="info"
              icon="pin"
            />
          )}
          {plannedFor && plannedFor !== predictedAt && (
            <Badge label={`Label: ${momentOf(plannedFor, zone, now)}`} tone="plain" icon="calendar" />
          )}
          {outcome === 'updated' && <Badge label="Replaces a post" tone="warn" icon="swap" />}
          {outcome === 'cancelled' && <Badge label="Its row has gone" tone="plain" icon="cross" />}
          {needsApproval && (
            <Badge label={onceApprovedAt ? 'Once approved' : 'Needs approval'} tone="doubt" icon="question" />
          )}
        </p>
        <Problems
          problems={problems.filter((problem) => !needsApproval || !isAboutApproval(problem)).map(ofRow)}
          tone={item ? 'warn' : 'bad'}
        />
      </div>
      {row && <span class="muted small row-number">Row {row}</span>}
    </li>
  );
}

const isAboutApproval = ({ check }: Problem) => check === 'approval';

/** A row may have no item to point to, and a fault of its own is no gate's. */
export const ofRow = ({ itemId: _, check, ...problem }: Problem): Problem => ({
  ...problem,
  check: check === 'input' ? undefined : check,
});
