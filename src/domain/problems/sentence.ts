import { adviceFor, type Face, fieldFor } from './faces.ts';
import type { FieldName } from './fields.ts';
import { REMEDIES, type RemedyName } from './remedies.ts';

/** Text is the same for every reader, and is never searched: it may be a user's. Each face words the rest. */
export type Part =
  string | { field: string } | { remedy: RemedyName; id?: string } | { technical: string; plain: string };

export interface Sentence {
  /** In the words of the command line, which are also those of the logs. */
  message: string;
  /** The same in parts. It is left out if every face would say the same. */
  parts?: Part[];
}

export type Words = string | Sentence;

export const sentenceOf = (parts: Part[]): Sentence => ({
  message: join(parts, 'cli'),
  parts: parts.every((part) => typeof part === 'string') ? undefined : parts,
});

const partsOf = (words: Words): Part[] =>
  typeof words === 'string' ? [words] : (words.parts ?? [words.message]);

/** Builds a sentence from text, fields, remedies and other sentences: say`${field('at')} is in the past.` */
export function say(texts: TemplateStringsArray, ...values: (Words | number)[]): Sentence {
  const parts: Part[] = [];
  for (const [index, text] of texts.entries()) {
    const value = values[index] ?? '';
    parts.push(text, ...partsOf(typeof value === 'number' ? String(value) : value));
  }
  return sentenceOf(parts.filter((part) => part !== ''));
}

/** Sentences, one after another. */
export const sayAll = (sentences: Words[]): Sentence =>
  sentenceOf(sentences.flatMap((words) => [' ', ...partsOf(words)]).slice(1));

/** A row's field, or a path that ends in one. */
export const field = (name: FieldName | `${string}.${FieldName}`): Sentence => fieldAt([name]);

/** For a path that is known only at run time, as a schema's is. */
export const fieldAt = (path: PropertyKey[]): Sentence => sentenceOf([{ field: path.join('.') }]);

export const remedy = (name: RemedyName, id?: string): Sentence => sentenceOf([{ remedy: name, id }]);

/** For a service's or a host's own words, which may name commands and variables. The console says `plain`. */
export const technical = (text: string, plain: string): Sentence => sentenceOf([{ technical: text, plain }]);

export const inWordsOf = (face: Face, { message, parts }: Sentence): string =>
  parts ? join(parts, face) : message;

function join(parts: Part[], face: Face): string {
  let text = '';
  for (const part of parts) {
    if (typeof part === 'string') text += part;
    else if ('field' in part) text += fieldFor(face, part.field);
    else if ('technical' in part)
      text += face === 'console' || face === 'upload' ? part.plain : part.technical;
    else {
      const advice = adviceFor(face, REMEDIES[part.remedy], part.id);
      text = advice ? text + advice : text.trimEnd();
    }
  }
  return text;
}
