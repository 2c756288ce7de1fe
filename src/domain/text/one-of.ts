/** "a, b or c". `Intl.ListFormat` would load its tables as every command starts. */
export const oneOf = (words: string[]): string =>
  [words.slice(0, -1).join(', '), words.at(-1)].filter(Boolean).join(' or ');
