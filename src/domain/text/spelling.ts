import { distance } from 'fastest-levenshtein';

/** Drops what people vary freely in a name: letter case, spaces, hyphens and underscores. */
export const squash = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

const sorted = (name: string): string => [...name].sort().join('');

/** The known name that `name` is probably a misspelling of. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  const typed = squash(name);
  const slips = (candidate: string) => {
    const meant = squash(candidate);
    const edits = distance(typed, meant);
    // Two swapped letters are one slip of the fingers, though they are two edits.
    return edits === 2 && sorted(typed) === sorted(meant) ? 1 : edits;
  };
  const [best] = known.toSorted((a, b) => slips(a) - slips(b));
  const allowed = typed.length < 4 ? 0 : typed.length < 8 ? 1 : 2;
  return best !== undefined && slips(best) <= allowed ? best : undefined;
}
