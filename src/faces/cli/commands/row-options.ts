import { Failure } from '../../../domain/errors.ts';
import { asObject, type Definition, repeated } from '../define.ts';

type Row = Record<string, unknown>;

/** One row from the text, the images, --row, and any other flags that are fields. */
export function rowFrom(text: string | undefined, { row, image, alt }: RowFlags, fields: Row = {}): Row {
  const images = imagesFrom(image, alt);
  if (text === undefined && !row && !images)
    throw new Failure('usage', 'Give the text, or a whole row with --row.');
  const given = Object.entries({ text, ...fields, images }).filter(([, value]) => value !== undefined);
  const twice = given.find(([name]) => row?.[name] !== undefined);
  if (twice) throw new Failure('usage', `"${twice[0]}" is given both in --row and beside it. Keep one.`);
  return { ...(!row && { text: '' }), ...row, ...Object.fromEntries(given) };
}

export const ROW_OPTIONS = {
  '--image <path>': ['attach an image, from a path or a URL (repeatable)', repeated],
  '--alt <text>': ['describe it (one for each --image, in the same order)', repeated],
  '--row <json>': ['a whole input row', asObject],
} satisfies Definition<never>['options'];

export interface RowFlags {
  row?: Row;
  image?: string[];
  alt?: string[];
}

function imagesFrom(places: string[] = [], alts: string[] = []) {
  if (alts.length > 0 && alts.length !== places.length)
    throw new Failure('usage', 'Give one --alt for each --image, in the same order. It may be empty.');
  const images = places.map((place, index) => ({
    [/^https?:/i.test(place) ? 'url' : 'path']: place,
    alt: alts[index],
  }));
  return images.length > 0 ? images : undefined;
}
