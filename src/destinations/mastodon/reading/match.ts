import { unescape as percentDecoded } from 'node:querystring';
import { distance } from 'fastest-levenshtein';
import { normalized } from '../../../domain/text/normalized.ts';
import { HOST_OF_MENTION } from '../count.ts';
import { plainText } from './plain-text.ts';
import type { Status } from './statuses.ts';

/** A post as Slotline would send it. */
interface Wanted {
  text: string;
  spoiler: string;
  /** The id of the status that it answers. */
  parent?: string;
  /** The alt text of each attachment. */
  alts: string[];
  /** Known once they have been uploaded. */
  mediaIds?: string[];
}

/** The share of its letters that a server may have changed, for instance by making an emoji of `:-D`. */
const MOST_CHANGED = 0.3;

/** Servers respell mentions, links and spaces, and some read Markdown. Letters, digits and emoji come through. */
const lettersOf = (text: string): string =>
  normalized(percentDecoded(text).replace(HOST_OF_MENTION, ''), 'NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{Extended_Pictographic}\p{Regional_Indicator}]/gu, '');

const formsOf = ({ content }: Status): string[] =>
  [true, false].map((wholeLinks) => lettersOf(plainText(content, { wholeLinks })));

const hasShape = (status: Status, { parent, alts }: Wanted): boolean =>
  !status.reblog && status.in_reply_to_id === parent && status.media_attachments.length === alts.length;

export function isSame(status: Status, wanted: Wanted): boolean {
  const media = status.media_attachments;
  // An upload is attached once, so its id names the post.
  if (media.some(({ id }) => wanted.mediaIds?.includes(id))) return true;
  return (
    hasShape(status, wanted) &&
    formsOf(status).includes(lettersOf(wanted.text)) &&
    lettersOf(status.spoiler_text) === lettersOf(wanted.spoiler) &&
    media.every(({ description }, index) => lettersOf(description) === lettersOf(wanted.alts[index] ?? ''))
  );
}

/** For a status that appeared during an attempt: whether it could be that attempt, as the server rewrote it. */
export function isAlike(status: Status, wanted: Wanted): boolean {
  const letters = lettersOf(wanted.text);
  const most = Math.max(2, letters.length * MOST_CHANGED);
  return hasShape(status, wanted) && formsOf(status).some((form) => distance(form, letters) <= most);
}
