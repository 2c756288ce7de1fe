/** A text's first number, if it comes early and is set off: "Tip 12:", "#12", "Day 3 of 100 -", "第12回:". */
const SERIES_LABEL =
  /^\D{0,80}?(?:#(\d{1,5})\b|\b(\d{1,5})(?:(?:\/| of )\d+)?[^\s\w]?(?:\s?[:)\]】|—–]|\.\s|\s-\s|\n)(?!\d))/u;

/** The number that a text has in its series, or an empty string. */
export function seriesLabelOf(text: string): string {
  const [, tagged, setOff] = SERIES_LABEL.exec(text) ?? [];
  return tagged ?? setOff ?? '';
}
