import type { MovedView } from '../../src/operations/changes/moved.ts';
import { count } from '../text/words.ts';

/** What a change does to the other items. */
export function Moved({ count: total, later, partial, items: [first] }: MovedView) {
  if (!first) return null;
  const what = total === 1 ? `“${first.text}” ${later ? 'later' : 'earlier'}` : count(total, 'other item');
  return <p class="muted small">That moves {partial && total > 1 ? `at least ${what}` : what}.</p>;
}
