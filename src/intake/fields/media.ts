import * as z from 'zod';
import type { Captions, Image, Video } from '../../domain/items/post.ts';
import { languageInName } from '../../domain/items/video.ts';
import { isWebUrl } from '../../domain/text/canonical-url.ts';
import { languageSchema, listOf, nested, optional, word } from './common.ts';

const MAX_CAPTIONS = 20;

export const IMAGE_HASH = /^[0-9a-f]{64}$/;

const path = optional(word).describe('Only on the command line.');
const url = optional(word.refine(isWebUrl, 'must begin with https:// or http://.'));

const pictureShape = {
  path,
  url: url.describe('Where to fetch it from. Give this or "hash".'),
  hash: optional(word.regex(IMAGE_HASH, 'must be the hash that an upload returned.')).describe(
    'From an upload.',
  ),
  alt: z
    .string('must be text.')
    .max(2000, 'is over 2,000 characters.')
    .default('')
    .describe('What it shows, for those who cannot see it.'),
};

/** An object that says in one way where its bytes are. A bare text is its path or its URL. */
const placed = <Result>(shape: z.ZodRawShape, synonyms?: Record<string, string>) =>
  z.preprocess(
    (value) => (typeof value === 'string' ? { [isWebUrl(value) ? 'url' : 'path']: value } : value),
    nested(shape, synonyms)
      .refine(
        ({ path, url, hash, text }) => [path, url, hash, text].filter(Boolean).length === 1,
        'needs either "path" or "url".',
      )
      .transform((fields) => JSON.parse(JSON.stringify(fields)) as Result),
  );

export const imageSchema = placed<Image>(pictureShape);

const captionsSchema = placed<Captions>(
  {
    lang: optional(languageSchema).describe(
      "By default, that in a name such as clip.en.vtt, or else the post's first.",
    ),
    path,
    url,
    text: optional(z.string('must be text.').max(20_000, 'is over 20 kB.')).describe(
      'The WebVTT or SRT itself.',
    ),
  },
  { language: 'lang' },
).transform((captions): Captions => {
  const lang = languageInName('path' in captions ? captions.path : 'url' in captions ? captions.url : '');
  return lang ? { lang, ...captions } : captions;
});

const asList = (value: unknown) =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? [value] : value;

export const videoSchema = placed<Video>(
  {
    ...pictureShape,
    captions: z
      .preprocess(
        asList,
        listOf(captionsSchema, MAX_CAPTIONS, (text) => [text]),
      )
      .optional(),
  },
  { subtitles: 'captions' },
);
