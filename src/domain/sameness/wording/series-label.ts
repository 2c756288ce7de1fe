/** What is numbered only to count it. The number of a route, a chapter or a version says which one is meant. */
const COUNTED =
  /(?:tipp?|\b(?:hint|advice|pointer|note|reminder|principle|secret|mistake|habit|shortcut|nugget|basic|wisdom|trick|fact|lesson|rule|idea|hack|myth|quote|thought|corner|(?<=, )number|(?<![a-z] )day|consejo|truco|astuce|conseil|dica|consiglio)|コツ|術|技|知恵|メモ|ポイント|アドバイス|豆知識|ヒント|ワザ|心得|その|第|#|№|\bn[or°º]\.?)s? ?\(?$/iu;
const NAMED =
  /\b(?:part|chapter|episode|ep|issue|edition|vol|volume|week|season|round|step|build|release|bug|pr|route|line|bus|room|platform|newsletter|digest|podcast|meetup|puzzle|quiz|comic|draw|match|game|ticket|order|case|lot|report|bulletin|update|advisory|warning|session|symphony|sonata|concerto|teil|folge|ausgabe|partie|parte|capítulo|episodio)\b\W*(?:(?:n[or]|number)\W*)?$/iu;
/** A text's first number, if it comes early and is set off: "Tip 12:", "#12", "Day 3 of 100 -", "第12回:". */
const FIRST_NUMBER =
  /^(\D{0,80}?)(?:(?<=#)(\d{1,5})\b|(\d{1,5})(?:(?:\/| of )\d+)?[回弾]?(?:\s?[:)\]】|—–]|\.\s|\s-\s|\n|(?<!第\d+) (?=[ぁ-ヺ\p{sc=Han}]))(?!\d))/u;
/** In "Wordle #512 is ready" the number is a part of the sentence. */
const RUNS_ON = /^ \p{Ll}/u;
/** A label that closes the text: "(Tip 12)". */
const LAST_NUMBER = /(?<=[.!?。\n] ?[([]?)(\p{L}+ (?:#|no\. ?)?)(\d{1,5})[^\p{L}\p{N}]{0,20}$/iu;

const onlyCounts = (before: string): boolean => COUNTED.test(before) && !NAMED.test(before);

/** Splits a text around the number that it has in its series, if it has one. */
export function splitAtLabel(text: string): { before: string; label?: string; after: string } {
  const [whole = '', before = '', tagged, setOff] = FIRST_NUMBER.exec(text) ?? [];
  const after = text.slice(whole.length);
  const isSubject = tagged && RUNS_ON.test(after) && !COUNTED.test(before.slice(0, -1));
  if (whole && /\p{L}/u.test(after) && onlyCounts(before) && !isSubject)
    return { before: plain(before), label: tagged ?? setOff, after };
  const last = LAST_NUMBER.exec(text);
  const [, noun = '', label] = last ?? [];
  if (!last || !onlyCounts(plain(noun).replace('#', ''))) return { before: '', after: text };
  return { before: plain(noun), label, after: text.slice(0, last.index) };
}

const plain = (before: string): string => before.replace(/\bn[or]\.? ?$/i, '');
