import type { Item } from '../../../domain/items/item.ts';
import { postsOf, type Visibility } from '../../../domain/items/post.ts';
import type { PreviewSection } from '../../kind.ts';
import type { MastodonTarget } from '../target.ts';

/** An attachment that the server holds. `about` says what it is, for a preview. */
export interface Upload {
  id: string;
  about: string;
  moves?: true;
}

/** The uploads of each post of a thread. */
export type Preparation = Upload[][];

/** One request for each post. Sending adds the ids of its uploads, and of the post before it. */
export type Payload = {
  status: string;
  media: Upload[];
  spoiler_text: string;
  sensitive: boolean;
  visibility: Visibility;
  language?: string;
}[];

/** What is left out would be taken from the account's settings, so all that Slotline knows is said. */
export function compose(target: MastodonTarget, { content }: Item, uploads: Preparation): Payload {
  const { spoiler = '', labels, visibility = target.visibility, langs = target.langs } = content;
  return postsOf(content).map(({ text }, index) => ({
    status: text.trim(),
    media: uploads[index] ?? [],
    spoiler_text: spoiler,
    sensitive: Boolean(spoiler || labels),
    visibility,
    language: langs?.[0],
  }));
}

export const describe = (payload: Payload): PreviewSection[] =>
  payload.map(({ status, media, spoiler_text, sensitive, visibility, language = '' }, index) => {
    const details: [string, string][] = [
      ['spoiler', spoiler_text],
      ...media.map(({ about, moves }): [string, string] => [moves ? 'video' : 'image', about]),
      ['sensitive', sensitive ? 'yes' : ''],
      ['visibility', visibility],
      ['language', language],
    ];
    const number = payload.length > 1 ? `[${index + 1}/${payload.length}]\n` : '';
    return { text: number + status, details: details.filter(([, value]) => value) };
  });
