import { isFor } from '../networks.ts';
import { statusOf } from '../status.ts';
import type { Column } from './columns.ts';
import { asSwitch } from './values.ts';

/** For each role that says whether a row goes out: whether a cell lets it, or nothing if that is not clear. */
const DECIDERS: Record<
  string,
  { lets(cell: string, networks: string[]): boolean | undefined; advice?: string }
> = {
  state: {
    lets: (cell) => statusOf(cell) && statusOf(cell) !== 'withdrawn',
    advice: 'Write "ready", "posted" or "draft".',
  },
  withheld: { lets: (cell) => ifClear(cell, false) },
  cleared: { lets: (cell) => ifClear(cell, true) },
  ticked: { lets: (cell) => ifClear(cell, true) },
  networks: { lets: isFor },
};

/** A blank is a no. */
function ifClear(cell: string, wanted: boolean): boolean | undefined {
  const answer = cell === '' ? false : asSwitch(cell);
  return typeof answer === 'boolean' ? answer === wanted : undefined;
}

/** Why a row is not to be read: a column that rules it out, or one whose word on that is not clear. */
export function objectionToRow(
  cells: string[],
  columns: Map<string, Column[]>,
  networks: string[],
): { leftOutBy: string } | { problem: string } | undefined {
  const all = Object.entries(DECIDERS).flatMap(([role, { lets, advice = 'Write "yes" or "no".' }]) =>
    (columns.get(role) ?? []).map(({ index, name }) => {
      const cell = cells[index] ?? '';
      return { role, name, cell, advice, goes: lets(cell, networks) };
    }),
  );
  // Of several networks that are wanted, one tick is enough.
  const isTicked = all.some(({ role, goes }) => role === 'ticked' && goes);
  const verdicts = all.filter(({ role }) => role !== 'ticked' || !isTicked);
  const against = verdicts.find(({ goes }) => goes === false);
  if (against) return { leftOutBy: against.name };
  const unclear = verdicts.find(({ goes }) => goes === undefined);
  return (
    unclear && { problem: `In "${unclear.name}", "${unclear.cell}" is not understood. ${unclear.advice}` }
  );
}

/** The networks that a row lists or has ticked, in the file's own words. */
export function networksOfRow(cells: string[], columns: Map<string, Column[]>): string {
  const listed = (columns.get('networks') ?? []).map(({ index }) => cells[index]);
  const ticked = (columns.get('ticked') ?? []).filter(({ index }) => asSwitch(cells[index] ?? '') === true);
  return [...listed, ...ticked.map(({ key }) => key)].filter(Boolean).join();
}
