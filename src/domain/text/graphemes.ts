let segmenter: Intl.Segmenter | undefined;

/** Making a segmenter loads its tables, which most texts never need. */
function graphemesOf(text: string): Intl.Segments {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'grapheme' });
  return segmenter.segment(text);
}

/** Latin letters, common punctuation, kana and kanji: characters that never join a neighbour. */
const STANDS_ALONE = /^[\t\n -\u02ff\u2010-\u2027\u3000-\u3029\u3041-\u3096\u30a0-\u30ff\u4e00-\u9fff]*$/;

/** Each step of the segmenter costs as much as its whole input is long, so it is given a little at a time. */
const WINDOW = 256;

/** How many characters a reader sees, in time linear in the length of the text. */
export function countGraphemes(text: string): number {
  if (STANDS_ALONE.test(text)) return text.length;
  let count = 0;
  let start = 0;
  while (text.length - start > WINDOW) {
    const segments = [...graphemesOf(windowOf(text, start, WINDOW))];
    // The last one may go on past the window, so the next window starts with it.
    const last = segments.at(-1)?.index ?? 0;
    count += Math.max(segments.length - 1, 1);
    start += last > 0 ? last : lengthOfLongGrapheme(text, start);
  }
  return count + [...graphemesOf(text.slice(start))].length;
}

function lengthOfLongGrapheme(text: string, start: number): number {
  for (let size = 2 * WINDOW; ; size *= 2) {
    const window = windowOf(text, start, size);
    const length = graphemesOf(window).containing(0)?.segment.length ?? window.length;
    if (length < window.length || start + length === text.length) return length;
  }
}

function windowOf(text: string, start: number, size: number): string {
  const splitsPair = (text.codePointAt(start + size - 1) ?? 0) > 0xffff;
  return text.slice(start, start + size + (splitsPair ? 1 : 0));
}
