const SYLLABLES = 'ba co de fi gu ha je ki lo mu na pe qui ro su ta ve wi xo zu'.split(' ');
const VOCABULARY = 5000;

/** Texts of 12 to 23 made-up words, some far commoner than others, and the same ones on every run. */
export function* madeUpPosts(count: number): Generator<string> {
  let seed = 1;
  const below = (limit: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const some = (length: number, make: () => string | undefined) => Array.from({ length }, make);
  const words = some(VOCABULARY, () => some(2 + below(3), () => SYLLABLES[below(SYLLABLES.length)]).join(''));
  for (let index = 0; index < count; index++) {
    const text = some(12 + below(12), () => words[below(below(VOCABULARY) + 1)]).join(' ');
    yield index % 3 === 0 ? `${text} https://example.com/${index}` : text;
  }
}

export const jsonLines = (rows: object[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

/** Five slots a day. Nothing listens at the service's address, and nothing in a benchmark that uses this sends. */
export const FIVE_A_DAY = `channels:
  posts:
    timezone: Europe/London
    slots: ["07:30", "09:00", "12:00", "15:00", "18:00"]
    destination: { type: bluesky, handle: bench.test, service: "http://127.0.0.1:1" }
`;
