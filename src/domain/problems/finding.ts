import type { ItemState } from '../items/item.ts';
import type { Face } from './faces.ts';
import { inWordsOf, type Sentence, say, type Words } from './sentence.ts';

/** The other item that a finding is about. */
export interface OtherItem {
  id: string;
  state?: ItemState;
  /** When it went out or is expected to, in RFC 3339. */
  at?: string;
  /** Its title, or the start of its text. */
  text?: string;
}

export interface Facts {
  /** The gate, or other check, that found it. */
  check?: string;
  /** The path of the field at fault. By default it is the first that the sentence names. */
  field?: string;
  other?: OtherItem;
}

/** Something that is wrong, or that happened. Programs read its code and facts, and people its sentence. */
export interface Finding extends Sentence, Facts {
  code: string;
}

export const finding = (code: string, words: Words, facts?: Facts): Finding => ({
  code,
  ...say`${words}`,
  ...facts,
});

/** The finding alone, out of a verdict, a move or an entry that carries one. */
export const findingIn = ({ code, message, parts, check, field, other }: Finding): Finding => ({
  code,
  message,
  parts,
  check,
  field,
  other,
});

/** A finding as one face gives it out: in that face's words, and with the names of its remedies. */
export function worded<T extends Finding>(face: Face | undefined, found: T) {
  const { parts = [], ...rest } = found;
  const terms = parts.filter((part) => typeof part !== 'string');
  const field = found.field ?? terms.find((term) => 'field' in term)?.field;
  const remedies = terms.flatMap((term) => ('remedy' in term ? term.remedy : []));
  return {
    ...rest,
    message: inWordsOf(face ?? 'cli', found),
    ...(field && { field }),
    ...(remedies.length > 0 && { remedies }),
  };
}
