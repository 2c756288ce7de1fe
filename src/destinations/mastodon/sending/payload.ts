import type { Item } from '../../../domain/items/item.ts';
import { postsOf, VISIBILITIES, type Visibility } from '../../../domain/items/post.ts';
import type { PreviewSection } from '../../kind.ts';
import type { MastodonTarget } from '../target.ts';

/** An attachment that the server holds. `about` says what it is, for a preview. */
export interface Upload {
  id: string;
  about: string;
  moves?: true;
}

export interface Preparation {
  /** For each post of a thread. */
  uploads: Upload[][];
  /** The status that it replies to or boosts. */
  referred?: { id: string; uri: string; visibility?: string };
}

/** One request for each post. Sending adds the ids of its uploads, and of the post before it. */
export type Payload = {
  status: string;
  media: Upload[];
  spoiler_text: string;
  sensitive: boolean;
  visibility: Visibility;
  language?: string;
  /** Of the first: the status that it answers, or with `isBoost` all that it says. */
  referred?: Preparation['referred'];
  isBoost?: true;
}[];

/** What is left out would be taken from the account's settings, so all that Slotline knows is said. */
export function compose(
  target: MastodonTarget,
  { content }: Item,
  { uploads, referred }: Preparation,
): Payload {
  // As in the apps, a reply reaches no further than its post, unless its row says so.
  const usual = VISIBILITIES.findLast(
    (each) => each === target.visibility || (content.replyTo && each === referred?.visibility),
  );
  const { spoiler = '', labels, visibility = usual ?? target.visibility, langs = target.langs } = content;
  return postsOf(content).map(({ text }, index) => ({
    status: text.trim(),
    media: uploads[index] ?? [],
    spoiler_text: spoiler,
    sensitive: Boolean(spoiler || labels),
    visibility,
    language: langs?.[0],
    ...(index === 0 && { referred }),
    ...(content.repost && { isBoost: true }),
  }));
}

export const describe = (payload: Payload): PreviewSection[] =>
  payload.map(
    ({ status, media, spoiler_text, sensitive, visibility, language = '', referred, isBoost }, index) => {
      if (isBoost) return { text: `Boost of ${referred?.uri}`, details: [['visibility', visibility]] };
      const details: [string, string][] = [
        ['reply', referred?.uri ?? ''],
        ['spoiler', spoiler_text],
        ...media.map(({ about, moves }): [string, string] => [moves ? 'video' : 'image', about]),
        ['sensitive', sensitive ? 'yes' : ''],
        ['visibility', visibility],
        ['language', language],
      ];
      const number = payload.length > 1 ? `[${index + 1}/${payload.length}]\n` : '';
      return { text: number + status, details: details.filter(([, value]) => value) };
    },
  );
