import type { Fields } from '../../operations/operation.ts';

/** About 10,000 tokens. */
export const MAX_CHARACTERS = 32_000;
const MAX_ENTRIES = 200;
/** No post or address is longer, so only an article's body is cut at first. */
const TEXT_IN_A_LIST = 2000;
const SHORTEST_TEXT = 100;

/** Cuts an answer to fit a model's context: first its longest lists, then its longest texts. */
export function fit(answer: Fields): Fields {
  const lists = new Map<string, unknown[]>();
  for (const [name, value] of Object.entries(answer)) {
    if (Array.isArray(value)) lists.set(name, clip(value.slice(0, MAX_ENTRIES), TEXT_IN_A_LIST));
  }
  const assemble = () => ({ ...answer, ...Object.fromEntries(lists) });
  let longest = MAX_CHARACTERS / 2;
  while (sizeOf(clip(assemble(), longest)) > MAX_CHARACTERS && longest > SHORTEST_TEXT) {
    const [largest] = [...lists.values()]
      .filter(({ length }) => length > 1)
      .sort((a, b) => sizeOf(b) - sizeOf(a));
    if (largest) largest.length = Math.floor(largest.length * 0.8);
    else longest = Math.floor(longest / 2);
  }
  const omitted = [...lists]
    .map(([name, kept]) => [name, (answer[name] as unknown[]).length - kept.length] as const)
    .filter(([, count]) => count > 0);
  return {
    ...clip(assemble(), longest),
    ...(omitted.length > 0 && { omitted: Object.fromEntries(omitted) }),
  };
}

const sizeOf = (value: unknown): number => JSON.stringify(value).length;

const clip = <T>(value: T, length: number): T =>
  JSON.parse(JSON.stringify(value), (_, part: unknown) => {
    if (typeof part !== 'string' || part.length <= length) return part;
    // Half of a character is not valid Unicode.
    return `${part.slice(0, length).replace(/\p{Cs}$/u, '')}... [cut, of ${part.length} characters]`;
  });
