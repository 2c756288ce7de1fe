import { Failure } from '../../../domain/errors.ts';
import type { Fields } from '../../../operations/operation.ts';
import type { Flags } from '../usage/usage.ts';

/** One row from the text, the images or the video, --row, and the flags that are `fields`; and the rest of what was typed. */
export function rowFrom(
  { text, row, image, video: place, captions, alt, allowRepeat, channels, variant, ...flags }: RowFlags,
  fields: string[] = [],
) {
  const video = videoFrom(place, captions, image ? [] : alt);
  const images = video && !image ? undefined : imagesFrom(image, alt);
  if (text === undefined && !row && !images && !video && !('repost' in flags))
    throw new Failure('usage', 'Give the text, or a whole row with --row.');
  const own = Object.entries(flags).filter(([name]) => fields.includes(name));
  const variants = variantsFrom(variant);
  const given = [...Object.entries({ text, images, video, allowRepeat, channels, variants }), ...own].filter(
    ([, value]) => value !== undefined,
  );
  const twice = given.find(([name]) => row?.[name] !== undefined);
  if (twice) throw new Failure('usage', `"${twice[0]}" is given both in --row and beside it. Keep one.`);
  return {
    row: { ...(!row && { text: '' }), ...row, ...Object.fromEntries(given) },
    rest: Object.fromEntries(Object.entries(flags).filter(([name]) => !fields.includes(name))),
  };
}

export const ROW_FLAGS: Flags = {
  '--image <path>': ['attach an image, from a path or a URL (repeatable)', 'repeated'],
  '--video <path>': 'attach an MP4 or MOV video, from a path or a URL',
  '--captions <path>': [
    'give it captions in WebVTT or SRT, named as in clip.en.vtt (repeatable)',
    'repeated',
  ],
  '--alt <text>': ['describe it (one for the --video, or for each --image in the same order)', 'repeated'],
  '--channels <a,b>': ['cross-post it to these channels', 'joined'],
  '--variant <channel=text>': ['its text in one of them (repeatable)', 'repeated'],
  '--allow-repeat <reason>': 'send it though it repeats another piece, with this reason on the record',
  '--row <json>': ['a whole input row', 'object'],
};

export interface RowFlags {
  text?: string;
  row?: Fields;
  image?: string[];
  video?: string;
  captions?: string[];
  alt?: string[];
  allowRepeat?: string;
  channels?: string;
  variant?: string[];
}

const placed = (place: string) => ({ [/^https?:/i.test(place) ? 'url' : 'path']: place });

function videoFrom(place: string | undefined, captions: string[] = [], alts: string[] = []) {
  if (place === undefined && captions.length > 0) throw new Failure('usage', '--captions goes with --video.');
  if (place === undefined) return undefined;
  if (alts.length > 1) throw new Failure('usage', 'Give one --alt for the --video.');
  return { ...placed(place), alt: alts[0], captions: captions.map(placed) };
}

function imagesFrom(places: string[] = [], alts: string[] = []) {
  if (alts.length > 0 && alts.length !== places.length)
    throw new Failure('usage', 'Give one --alt for each --image, in the same order. It may be empty.');
  const images = places.map((place, index) => ({
    ...placed(place),
    alt: alts[index],
  }));
  return images.length > 0 ? images : undefined;
}

function variantsFrom(given: string[] = []) {
  const texts = new Map<string, string>();
  for (const each of given) {
    const [, channel, text] = /^([\w-]+)=(.*)$/s.exec(each) ?? [];
    if (!channel || !text || texts.has(channel))
      throw new Failure('usage', 'Give --variant once for a channel, as in --variant "toots=Its own text".');
    texts.set(channel, text);
  }
  return texts.size > 0 ? Object.fromEntries(texts) : undefined;
}
