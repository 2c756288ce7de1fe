/** What is numbered only to count it. The number of a route, a chapter or a version says which one is meant. */
const COUNTED =
  /(?:tipp?|\b(?:hint|advice|pointer|note|reminder|principle|secret|mistake|habit|shortcut|nugget|basic|wisdom|trick|fact|lesson|rule|idea|hack|myth|quote|thought|day|consejo|truco|astuce|conseil|dica|consiglio)|コツ|術|技|知恵|メモ|ポイント|アドバイス|豆知識|ヒント|ワザ|心得|その|第|#|№|\bn[or°º]\.?)s? ?\(?$/iu;
const NAMED =
  /\b(?:part|chapter|episode|ep|issue|edition|vol|volume|week|season|round|step|build|release|bug|pr|route|line|bus|room|platform|newsletter|digest|podcast|meetup|puzzle|quiz|comic|teil|folge|ausgabe|partie|parte|capítulo|episodio)\b\W*(?:n[or]\W*)?$/iu;
/** A text's first number, if it comes early and is set off: "Tip 12:", "#12", "Day 3 of 100 -", "第12回:". */
const FIRST_NUMBER =
  /^(\D{0,80}?)(?:(?<=#)(\d{1,5})\b|(\d{1,5})(?:(?:\/| of )\d+)?[回弾]?(?:\s?[:)\]】|—–]|\.\s|\s-\s|\n)(?!\d))/u;

/** Splits a text around the number that it has in its series, if it has one. */
export function splitAtLabel(text: string): { before: string; label?: string; after: string } {
  const [whole = '', before = '', tagged, setOff] = FIRST_NUMBER.exec(text) ?? [];
  if (!whole || !COUNTED.test(before) || NAMED.test(before)) return { before: '', after: text };
  return {
    before: before.replace(/\bn[or]\.? ?$/i, ''),
    label: tagged ?? setOff,
    after: text.slice(whole.length),
  };
}
