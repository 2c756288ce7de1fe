import { englishPosts } from '../../dev/bench/sizes/english.ts';
import { OPERATIONS } from '../../src/operations/list.ts';
import { callChecked } from '../support/answers.ts';

const posts = englishPosts(7);

export const freshText = () => posts.next().value;

/** Rows `q0` on, each with a text of its own. */
export const longStock = (length, fieldsOf = (_index) => ({})) =>
  Array.from({ length }, (_, index) => ({ id: `q${index}`, text: freshText(), ...fieldsOf(index) }));

/** The same operation on a store that has lost its tally, where every queue is read whole. */
export function onWholeQueue({ runtime }, name, input) {
  const { store } = runtime;
  const query = async (range) => (range.pk.startsWith('tally#') ? [] : store.query(range));
  return callChecked(OPERATIONS[name], { ...runtime, store: { ...store, query } }, input);
}
