import { countGraphemes } from 'unicode-segmenter/grapheme';
import { CJK_PUNCTUATION } from './links.ts';

/** `tag` is without its `#`, though a cashtag keeps its `$`. `handle` is without its `@`, and in lower case. */
export type TagOrMention = { kind: 'tag'; tag: string } | { kind: 'mention'; handle: string };

/** The limits of `app.bsky.richtext.facet#tag`. One tag beyond them would sink the whole post. */
const MAX_TAG_GRAPHEMES = 64;
const MAX_TAG_BYTES = 640;
const MAX_HANDLE_LENGTH = 253;

const EMOJI = String.raw`\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}`;
const BEFORE_TAG = String.raw`^|[\s\p{Ps}\p{Pi}"'\ufe0f${EMOJI}]|${CJK_PUNCTUATION.source}`;
const TAG_WORD = String.raw`[\p{L}\p{N}\p{M}_+\u200c\u200d\u{e0020}-\u{e007f}${EMOJI}]+`;
/** An apostrophe joins a word's parts (`l’été`), but an English possessive is no part of the name. */
const APOSTROPHE = String.raw`['’](?![sS](?![\p{L}\p{N}]))(?=[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{Script=Hebrew}])`;
const JOINER = `[-‐‑.・·&׳״་]|${APOSTROPHE}`;
/** A mark straight after the `#` makes it a keycap emoji. */
const TAG = String.raw`(?<=${BEFORE_TAG})[#＃](?!\p{M})(?<tag>${TAG_WORD}(?:(?:${JOINER})${TAG_WORD})*)`;

const CASHTAG = String.raw`(?<=^|[\s(])\$[A-Za-z][A-Za-z0-9]{0,4}(?![\p{Script=Latin}\p{N}_$=/])`;

/** What an email address or a path has before its `@`. Japanese puts no space there, so kana may. */
const BEFORE_ADDRESS = String.raw`[\p{Script=Latin}\p{N}_.+/@=-]`;
/** Wider than a handle, so that `@a.bé` and `@a.b@c.d` are refused whole instead of cut down to `@a.b`. */
const NAME_WORD = String.raw`[\p{Script=Latin}0-9_]+`;
const MENTION = `(?<!${BEFORE_ADDRESS})@(?<handle>${NAME_WORD}(?:(?:[.@]|-+)${NAME_WORD})*)`;

const TAG_OR_MENTION = new RegExp(`${TAG}|${CASHTAG}|${MENTION}`, 'gu');
const NOT_JUST_A_NUMBER = new RegExp(String.raw`[\p{L}${EMOJI}]`, 'u');
const HANDLE = /^(?:[a-z0-9][a-z0-9-]{0,62}\.)+[a-z][a-z0-9-]{0,62}$/i;

/** The tags and mentions in a text that holds no link. `start` and `end` index the string. */
export function findTagsAndMentions(text: string): { start: number; end: number; feature: TagOrMention }[] {
  return [...text.matchAll(TAG_OR_MENTION)].flatMap(({ index: start, 0: written, groups }) => {
    const feature = groups?.handle ? asMention(groups.handle) : asTag(groups?.tag ?? written.toUpperCase());
    return feature ? [{ start, end: start + written.length, feature }] : [];
  });
}

function asTag(tag: string): TagOrMention | undefined {
  const fits = Buffer.byteLength(tag) <= MAX_TAG_BYTES && countGraphemes(tag) <= MAX_TAG_GRAPHEMES;
  return fits && NOT_JUST_A_NUMBER.test(tag) ? { kind: 'tag', tag } : undefined;
}

function asMention(handle: string): TagOrMention | undefined {
  const valid = handle.length <= MAX_HANDLE_LENGTH && HANDLE.test(handle);
  return valid ? { kind: 'mention', handle: handle.toLowerCase() } : undefined;
}
