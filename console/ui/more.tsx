import { count } from '../text/words.ts';

/** Under a list that is shown a page at a time. */
export function More(props: { shown: number; total: number; noun: string; onMore(): void }) {
  const { shown, total, noun, onMore } = props;
  return (
    <div class="row more muted">
      {shown < total && `${shown.toLocaleString('en')} of `}
      {count(total, noun)}
      {shown < total && (
        <button type="button" class="button" onClick={onMore}>
          Show more
        </button>
      )}
    </div>
  );
}
