/** Each group is a word, and then the phrases that say the same. */
const GROUPS = `
  register: sign up, signs up, signed up, signing up | enable: turn on, switch on | disable: turn off, switch off |
  because: due to, owing to | says: according to | over: more than | under: less than, fewer than |
  many: a lot of, lots of, plenty of | can: able to, allowed to | must: have to, has to | to: in order to, so as to |
  instead: rather than | also: as well as, as well | like: such as, for example, for instance | before: prior to |
  aloud: out loud | percent: per cent | free: free of charge, for free, at no cost | discover: find out |
  join: take part | happen: take place, takes place | sure: make sure, be sure | resign: step down, steps down |
  reduce: cut down on, cut back on | discard: throw away, throw out | contact: get in touch, reach out |
  immediately: right away, straight away, at once | now: right now, from now on | near: close to |
  visit: drop by, stop by, drop in, pop in, come by | email: e-mail | wifi: wi-fi | online: on-line |
  sellout: sold out, fully booked | cancelled: called off`;

/** The word that each phrase stands for. Its parts are joined by `GLUE`. */
export const WORD_FOR = new Map<string, string>();
/** A no-break space, which a normalised text never has. */
export const GLUE = '\u00a0';

const glued = (phrase: string): string => phrase.replace(/[ -]/g, GLUE);

const phrases = GROUPS.split('|').flatMap((group) => {
  const [word = '', ...others] = group.split(/[:,]/).map((each) => each.trim());
  for (const phrase of others) WORD_FOR.set(glued(phrase), word);
  return others;
});
const PHRASE = new RegExp(String.raw`\b(?:${phrases.join('|')})\b`, 'gi');

/** Ways to write a figure, and Japanese words that have two everyday forms. */
const SPELLINGS: [RegExp, string][] = [
  [/(?<=\d ?[ap])\.m\b\.?/gi, 'm'],
  [/(?<=\d)[:.]00(?= ?[ap]m\b)/gi, ''],
  [/(?<=[$£€][\d.]{1,6})b\b/gi, ' billion'],
  [/(?<=[$£€][\d.]{1,6})m\b/gi, ' million'],
  [/(?<=\d)(?:[ap]m|k[mg]|bn)\b/gi, ' $&'],
  [/\b(?:version |v)(?=\d+\.\d)/gi, ''],
  [/(?<=\d) ?%/g, ' percent'],
  [/開始|スタート(?![ァ-ヺー])/g, '始'],
  [/チェック(?![ァ-ヺー])/g, '確認'],
  [/スマホ/g, 'スマートフォン'],
  [/オススメ|お[勧薦]め/g, 'おすすめ'],
  [/[使利]用(?=[しすでくい])/g, '使'],
];

/** Writes each thing in one way, and makes one word of each phrase that stands for one. */
export const respelled = (text: string): string =>
  SPELLINGS.reduce((now, [form, usual]) => now.replace(form, usual), text).replace(PHRASE, glued);
