/** "a, b or c". `Intl.ListFormat` would load its tables as every command starts. */
export const oneOf = (words: string[]): string =>
  [words.slice(0, -1).join(', '), words.at(-1)].filter(Boolean).join(' or ');

const NAMED = 3;

/** "a, b, c and more". */
export const someOf = (words: string[]): string =>
  `${words.slice(0, NAMED).join(', ')}${words.length > NAMED ? ' and more' : ''}`;
