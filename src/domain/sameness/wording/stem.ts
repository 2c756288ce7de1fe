const INFLECTION = /(?<=.{3})(?:ie[sd]|ings?|(?<!e)ed|(?<![su])s)$/;
const DERIVATION = /(?<=.{4})(?:ation|ion|ment|ial|al|ian|an|istani?|ese|ish|ly|er|or)$/;
/** What a suffix changes in the word before it: "make" and "making", "stop" and "stopped". */
const JOINT = /(?<=.{3})(?:(?<=(.))\1)?(?:ia|[aeiy])?$/;

/**
 * An English word without its endings. Cutting every word to a few letters would be simpler, but then
 * "interface" and "interpolation" would be one word, and two tips about them one tip.
 */
export const stemOf = (word: string): string =>
  word.length <= 3 ? word : word.replace(INFLECTION, '').replace(DERIVATION, '').replace(JOINT, '');
