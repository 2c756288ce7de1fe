/** Marks, and the two half-width letters that decompose to one. */
const THIRTY_MARKS = /[\p{M}\uff9e\uff9f]{30}(?=[\p{M}\uff9e\uff9f])/gu;

/**
 * A text in a normal form, for comparing. `normalize` sorts each run of combining marks in quadratic time, so runs are
 * first parted by a grapheme joiner after every 30, much as Unicode's stream-safe format does. No language has so many.
 */
export const normalized = (text: string, form: 'NFC' | 'NFKC'): string =>
  text.replace(THIRTY_MARKS, '$&\u034f').normalize(form);
