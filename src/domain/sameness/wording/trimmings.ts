import { findLinks } from '../../text/links.ts';

const LEAD_IN =
  /^[^\p{L}\p{N}]{0,10}(?:(?:icymi|in case you missed it)\b|(?:breaking|reminder|repost|update|from the archives?|再掲|再投稿|速報) ?[:\]】])/iu;
const TAG = /#\d*\p{L}[\p{L}\p{M}\p{N}_]*/u;
/** Hashtags with only spaces, marks or emoji between them, up to the end of their line at most. */
const TAG_RUN = new RegExp(String.raw`(?:${TAG.source}[^\p{L}\p{N}#\n]*)+\n?`, 'gu');
/** In "Now on #Bluesky" the tag is part of the sentence. */
const UNFINISHED = /\b(?:a|about|an|and|at|by|for|from|in|is|of|on|or|the|to|use|using|with) $/i;

/** A text without what is put around the message: links, a lead-in and closing hashtags. */
export function withoutTrimmings(text: string): string {
  return withoutClosingTags(withoutLinks(text).normalize('NFKC')).replace(LEAD_IN, '');
}

function withoutLinks(text: string): string {
  let kept = '';
  let from = 0;
  for (const { start, end } of findLinks(text)) {
    kept += `${text.slice(from, start)} `;
    from = end;
  }
  return kept + text.slice(from);
}

function withoutClosingTags(text: string): string {
  if (!text.includes('#')) return text;
  return text.replace(TAG_RUN, (tags: string, at: number) => {
    const closes = tags.endsWith('\n') || at + tags.length === text.length;
    if (!closes) return tags;
    return UNFINISHED.test(text.slice(Math.max(0, at - 8), at)) ? `${TAG.exec(tags)?.[0]}\n` : '\n';
  });
}
