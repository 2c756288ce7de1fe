import { findLinks } from '../../text/links.ts';

const LEAD_IN =
  /^[^\p{L}\p{N}]{0,10}(?:(?:icymi|in case you missed it|did you know|do(?: not|n['’]t) forget(?: to)?)\b|(?:breaking|(?:a |friendly |quick )*reminder|repost|update|psa|fyi|from the archives?|再掲|再投稿|速報|お知らせ) ?[:\]】—–!])/iu;
const TAG = /#\d*\p{L}[\p{L}\p{M}\p{N}_]*/gu;
/** Hashtags with only spaces, marks or emoji between them, up to the end of their line at most. */
const TAG_RUN = new RegExp(String.raw`(?:${TAG.source}[^\p{L}\p{N}#\n]*)+\n?`, 'gu');
const OPENING_TAGS = new RegExp(String.raw`^[^\p{L}\p{N}#]*${TAG_RUN.source}`, 'u');
/** In "Now on #Bluesky" and "Town of the week: #Whitby" the tag is part of the sentence. */
const UNFINISHED = /(?:\b(?:a|about|an|and|at|by|for|from|in|is|of|on|or|the|to|use|using|with)|:) $/i;

/** Parts a text's message from what is put around it. A lead-in and closing hashtags are dropped. */
export function trim(text: string): { message: string; links: string[]; openingTags: string[] } {
  const links = findLinks(text);
  const parts = links.map(({ start }, index) => text.slice(links[index - 1]?.end ?? 0, start));
  const words = [...parts, text.slice(links.at(-1)?.end ?? 0)].join('\n').normalize('NFKC');
  const rest = words.includes('#') ? withoutClosingTags(words) : words;
  const [run = ''] = OPENING_TAGS.exec(rest) ?? [];
  // In "#Leeds library reopens" the tag begins the sentence.
  const opening = /\p{Ll}/u.test(rest.charAt(run.length)) ? '' : run;
  return {
    message: rest.slice(opening.length).replace(LEAD_IN, '').replace(TAG, spelledOut),
    links: links.map(({ url }) => url),
    openingTags: (opening.match(TAG) ?? []).map(spelledOut),
  };
}

/** "#HatchWood" is "Hatch Wood". */
const spelledOut = (tag: string): string => tag.replace(/(?<=\p{Ll}{2})(?=\p{Lu})|_/gu, ' ');

function withoutClosingTags(text: string): string {
  return text.replace(TAG_RUN, (tags: string, at: number) => {
    const closes = tags.endsWith('\n') || at + tags.length === text.length;
    if (!closes) return tags;
    return UNFINISHED.test(text.slice(Math.max(0, at - 8), at)) ? `${tags.match(TAG)?.[0]}\n` : '\n';
  });
}
