import { messageOf } from '../domain/errors.ts';
import { endOfValue } from './json-value.ts';
import { checkRowCount, countLineBreaks, type Part, refusal } from './part.ts';

type Piece = [line: number, json: string];

/** JSON Lines, an array, or objects printed over several lines. Files are often named for another of these. */
export function parseJsonRows(text: string, file: string): Part {
  // A first line that is cut short is still a line, if the next one begins an object.
  const spread = /^\s*(\[|\{[^\n]*\n\s*["}])/.test(text);
  const fault = spread
    ? (cause: string) => `The row that starts here is not JSON (${cause}).`
    : (cause: string) =>
        `The line is not JSON (${cause}). Each line must be one whole object, such as {"text": "Hello"}.`;
  const part: Part = { rows: [], problems: [] };
  for (const [row, json] of spread ? values(text, file) : lines(text)) {
    checkRowCount(file, part.rows.length + part.problems.length + 1);
    try {
      part.rows.push({ file, row, data: JSON.parse(json) });
    } catch (error) {
      part.problems.push({ code: 'bad_json', file, row, message: fault(messageOf(error)) });
    }
  }
  return part;
}

function* lines(text: string): Generator<Piece> {
  for (let start = 0, line = 1; start < text.length; line++) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    const json = text.slice(start, end).trim().replace(/,$/, '');
    if (json) yield [line, json];
    start = end;
  }
}

function* values(text: string, file: string): Generator<Piece> {
  // Where all is on one line, only its place in the array tells one row from another.
  const oneLine = !text.trim().includes('\n');
  let inArray = false;
  let line = 1;
  let place = 1;
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === '\n') line++;
    else if (character === (inArray ? ']' : '[')) inArray = !inArray;
    else if (!/[\s,]/.test(character)) {
      const row = oneLine ? place++ : line;
      const end = endOfValue(text, at);
      if (!end)
        throw refusal(
          'bad_json',
          file,
          'The row that starts here never ends. Look for a missing " or }.',
          row,
        );
      const json = text.slice(at, end);
      yield [row, json];
      line += countLineBreaks(json);
      at = end - 1;
    }
  }
  if (inArray) throw refusal('bad_json', file, 'The array has no closing ]. Was the file cut short?');
}
