import { type Counts, totalOf } from './counts.ts';

const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);

/** Sums up some posts. One with no counts is behind no figure, and nor is a count that a post lacks. */
export function figuresOf(posts: (Counts | undefined)[]) {
  const known = posts.filter((counts) => counts !== undefined);
  const totals = known.map(totalOf).sort((a, b) => a - b);
  const middle = totals.slice(Math.ceil(totals.length / 2) - 1, Math.floor(totals.length / 2) + 1);
  const meanOf = (numbers: number[]) =>
    numbers.length > 0 ? Math.round((sum(numbers) / numbers.length) * 10) / 10 : null;
  const of = (name: keyof Counts) => {
    const given = known.flatMap((counts) => counts[name] ?? []);
    return { posts: given.length, total: given.length > 0 ? sum(given) : null };
  };
  return {
    posts: known.length,
    unknown: posts.length - known.length,
    mean: meanOf(totals),
    median: meanOf(middle),
    likes: of('likes'),
    reposts: of('reposts'),
    replies: of('replies'),
    quotes: of('quotes'),
  };
}
