import { findLinks } from '../../text/links.ts';
import { normalized } from '../../text/normalized.ts';

const anyOf = (phrases: string): string =>
  `(?:${phrases
    .trim()
    .split(/\s*,\s+/)
    .join('|')})`;

/** Openings that run on into the sentence. */
const OPENERS =
  anyOf(`icymi, in case you missed it, did you know, do(?: not|n['’]t) forget(?: to)?, fyi, til(?= ),
  (?:just )?(?:a )?(?:friendly |quick |gentle )?reminder that, wusstest du(?: schon)?, wussten sie(?: schon)?,
  le saviez-vous, saviez-vous, sabías, você sabia, lo sapevi`);
/** Openings that a mark sets off. */
const HEADINGS =
  anyOf(`breaking(?: news)?, just in, (?:just |a |friendly |quick |gentle )*reminder, repost(?:ing)?,
  update, psa, til, from the archives?, (?:good|great|big|exciting) news, heads[ -]up, (?:please )?note, important,
  (?:pro|top|quick|handy) ?tip, fun fact, throwback, once (?:more|again), worth repeating,
  new (?:on the blog|(?:blog )?post|article), (?:zur )?erinnerung, hinweis, eilmeldung, (?:petit )?rappel,
  recordatorio, recuerda, lembrete, promemoria, напоминаем, напоминание, 再掲, 再投稿, 速報, お知らせ, 豆知識,
  リマインド, 重要, 提醒, 温馨提示, 공지, 알림`);
const LEAD_IN = new RegExp(
  String.raw`^(?:[^\p{L}\p{N}]{0,10}(?:${OPENERS}(?!\p{L})|${HEADINGS}(?: ?[:\]】—–!]| - |, ))){1,2}`,
  'iu',
);
/** A sentence that only sends the reader to the link, or says that the post is a repeat. */
const POINTERS =
  anyOf(`(?:read|learn|find out|see) more, read (?:on|it|all about it), (?:read the )?full (?:story|post),
  (?:more |full |all the )?(?:details|info|information), more, link(?: in bio)?, check it out, (?:take|have) a look,
  repost, icymi, please share, mehr(?: dazu| infos| erfahren)?, weiterlesen, en savoir plus, plus d['’]infos,
  más (?:información|info), saiba mais, подробнее, (?:詳しく|詳細)は(?:こちら|リンク)(?:から)?, 再掲, 详情`);
const SIGN_OFF = new RegExp(
  String.raw`(?<=[.!?。\n(【|—–\p{Extended_Pictographic}] ?)${POINTERS}(?: here| below| at| hier| ici| aquí)?(?=[^\p{L}\p{N}]{0,20}$)`,
  'iu',
);
const TAG = /#\d*\p{L}[\p{L}\p{M}\p{N}_]*/gu;
/** Hashtags with only spaces, marks or emoji between them, up to the end of their line at most. */
const TAG_RUN = new RegExp(String.raw`(?:${TAG.source}[^\p{L}\p{N}#\n]*)+\n?`, 'gu');
const OPENING_TAGS = new RegExp(String.raw`^[^\p{L}\p{N}#]*${TAG_RUN.source}`, 'u');
/** In "Now on #Bluesky" and "Town of the week: #Whitby" the tag is part of the sentence. */
const UNFINISHED = /(?:\b(?:a|about|an|and|at|by|for|from|in|is|of|on|or|the|to|use|using|with)|:) $/i;

export interface Trimmed {
  message: string;
  leadIn: string;
  links: string[];
  openingTags: string[];
  closingTags: string[];
}

/** Parts a text's message from what is put around it. */
export function trim(text: string): Trimmed {
  const links = findLinks(text);
  const parts = links.map(({ start }, index) => text.slice(links[index - 1]?.end ?? 0, start));
  const words = normalized([...parts, text.slice(links.at(-1)?.end ?? 0)].join('\n'), 'NFKC');
  const { rest, closingTags } = splitClosingTags(words);
  const [run = ''] = OPENING_TAGS.exec(rest) ?? [];
  // In "#Leeds library reopens" the tag begins the sentence.
  const opening = /\p{Ll}/u.test(rest.charAt(run.length)) ? '' : run;
  const [leadIn = ''] = LEAD_IN.exec(rest.slice(opening.length)) ?? [];
  return {
    message: rest
      .slice(opening.length + leadIn.length)
      .replace(SIGN_OFF, '')
      .replace(TAG, spelledOut),
    leadIn,
    links: links.map(({ url }) => url),
    openingTags: (opening.match(TAG) ?? []).map(spelledOut),
    closingTags,
  };
}

/** "#HatchWood" is "Hatch Wood". */
const spelledOut = (tag: string): string => tag.replace(/(?<=\p{Ll}{2})(?=\p{Lu})|_/gu, ' ');

function splitClosingTags(text: string): { rest: string; closingTags: string[] } {
  const closingTags: string[] = [];
  const rest = text.replace(TAG_RUN, (tags: string, at: number) => {
    const closes = tags.endsWith('\n') || at + tags.length === text.length;
    if (!closes) return tags;
    for (const [tag] of tags.matchAll(TAG)) closingTags.push(tag);
    return UNFINISHED.test(text.slice(Math.max(0, at - 8), at)) ? `${tags.match(TAG)?.[0]}\n` : '\n';
  });
  return { rest, closingTags };
}
