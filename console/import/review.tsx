import { act } from '../data/act.ts';
import { href } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { count, listOf } from '../text/words.ts';
import { ActButton } from '../ui/act-button.tsx';
import { Moved } from '../ui/moved.tsx';
import { Problems } from '../ui/problems.tsx';
import { Choices } from './choices.tsx';
import { ofRow, Rows } from './rows.tsx';
import { inputOf, type Upload, type Uploaded, upload, useCheck } from './upload.ts';

function tallyOf({ added, updated, cancelled, skipped, refused }: Uploaded): string {
  const tally = { new: added, replaced: updated, cancelled, 'in already': skipped, 'left out': refused };
  return listOf(
    Object.entries(tally).flatMap(([what, n]) => (n > 0 ? `${n.toLocaleString('en')} ${what}` : [])),
  );
}

/** What the file would do, and the button that does it. */
export function Review({ chosen }: { chosen: Upload }) {
  const { channel } = useView();
  const { data, error, isPending } = useCheck(chosen, channel.name);
  const taken = data ? data.added + data.updated : 0;
  const changes = taken + (data?.cancelled ?? 0);
  const problems = error?.problems ?? [
    ...(data?.warnings ?? []),
    ...(data?.rows ?? []).flatMap((row) => row.problems),
  ];
  const accept = () =>
    // If every row was shown as good, one that has since gone bad refuses the file.
    act(
      'upload',
      { ...inputOf(chosen, channel.name), partial: Boolean(data?.refused) },
      `Imported ${chosen.name}`,
      {
        after: (result) => upload.get()?.bytes === chosen.bytes && upload.set({ ...chosen, result }),
      },
    );
  const title = isPending ? 'Checking every row…' : data ? tallyOf(data) : 'It cannot be imported as it is';

  return (
    <>
      <section class="card panel stack" aria-label="What it would do" aria-busy={isPending}>
        <div class="row headed">
          <div role="status">
            <h2>{title}</h2>
            {!isPending && data && <Moved {...data.moved} />}
          </div>
          {error && error.status !== 422 ? (
            <button
              type="button"
              class="button"
              onClick={() => upload.set({ ...chosen, options: { ...chosen.options } })}
            >
              Try again
            </button>
          ) : (
            <ActButton class="button primary" disabled={isPending || changes === 0} run={accept}>
              {isPending || taken === 0 ? 'Import' : `Import ${count(taken, 'row')}`}
            </ActButton>
          )}
        </div>
        {!isPending && (
          <Problems
            tone={error ? 'bad' : 'warn'}
            problems={(error?.problems ?? data?.warnings ?? []).map((problem) =>
              problem.row
                ? { ...ofRow(problem), message: `Row ${problem.row}: ${problem.message}` }
                : problem,
            )}
          />
        )}
        <Choices chosen={chosen} problems={problems} />
      </section>
      {!isPending && data && <Rows rows={data.rows} />}
    </>
  );
}

export function Imported(result: Uploaded) {
  const { channel } = useView();
  return (
    <>
      <section class="card panel row headed">
        <h2>Imported: {tallyOf(result)}</h2>
        <a class="button" href={href('calendar', { channel: channel.name })}>
          See the calendar
        </a>
      </section>
      <Rows rows={result.rows} isStored />
    </>
  );
}
