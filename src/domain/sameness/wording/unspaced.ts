import type { Kind, Term } from './terms.ts';

/** Endings and set phrases. What is left of a run of hiragana without them may be a word, such as りんご. */
const GRAMMAR =
  /てお[くきけ]ば?|を|について|という|ください|いただ[きけ]|いたし|ましょう|ますよう|られ|ました|ません|でした|なかった|ない|ます|です|ている|ており|てい|され|する|でき|した|して|ある|あり|なる|なり|こと|ため|から|まで|しく|すれば|すると|なら|ので|って|った|より|よう|など|どうぞ|ぜひ|とても|[こそ]ちら|[こそ][のれ]/;
const PARTICLES =
  /^(?:[にでとへ][はもの]|[はがにのでともへや])|(?:[にでとへ][はもの]|[はがにのでともへねよし])?[おご]?$/g;
const NEGATION = /ません|なかった|ない|なく|ず$/;
const PAST = /ました|でした/;

/** Words in kanji that only stress or soften. */
export const KANJI_FILLERS =
  /大変|非常(?=に)|是非|皆(?:様|さ[まん])|下さい|可能(?=で|に)|出来(?=[るま])|現在|现在/g;

/** Characters stand in for words, since a dictionary would differ from one Node to the next. */
export const unspacedTerms = (run: string): Term[] =>
  /^\p{sc=Han}/u.test(run) ? [...run].map(characterTerm) : pairsOf(run);

/** Chinese particles. 了 and 已 say that a thing is done. */
const PARTICLE_KINDS: Record<string, Kind> = {
  ...Object.fromEntries([...'的吧啦呢哦呀啊请請很'].map((key) => [key, 'weak'])),
  了: 'state',
  已: 'state',
};

const characterTerm = (key: string): Term => ({
  key,
  kind: PARTICLE_KINDS[key] ?? 'character',
  written: key,
});

/** A letter of an alphabet means nothing alone. */
function pairsOf(run: string): Term[] {
  const characters = [...run];
  return characters.slice(0, Math.max(1, characters.length - 1)).map((character, at) => {
    const pair = character + (characters[at + 1] ?? '');
    return { key: pair, kind: 'word', written: pair };
  });
}

/** The words in a run of hiragana, and whether it denies the word before it or puts it in the past. */
export function hiraganaTerms(run: string, before = ''): Term[] {
  const terms = run.split(GRAMMAR).flatMap((part): Term[] => {
    const word = part.replace(PARTICLES, '');
    // One or two letters are more often the tail of a verb than a word.
    return word.length > 2 ? pairsOf(word) : word ? [{ key: word, kind: 'weak', written: word }] : [];
  });
  if (NEGATION.test(run)) terms.push({ key: `not ${before}`, kind: 'pivot', written: run });
  if (run.includes('まで')) terms.push({ key: 'until', kind: 'pivot', written: 'まで' });
  if (PAST.test(run)) terms.push({ key: 'was', kind: 'state', written: run });
  return terms;
}
