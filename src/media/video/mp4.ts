import { ByteReader } from './byte-reader.ts';
import { blankMetadata, DAMAGED, METADATA, type Picture, pictureOf } from './movie-box.ts';

/** The one box that is held in memory. That of ten minutes is under a megabyte. */
const MAX_INDEX_BYTES = 20_000_000;
/** A file with a fragment for every frame of ten minutes has fewer. */
const MAX_BOXES = 200_000;

export interface Movie extends Picture {
  mimeType: 'video/mp4' | 'video/quicktime';
}

const LOOKALIKES: [RegExp, string][] = [
  [/^$/, 'it is empty'],
  [/^\s*<(!doc|html)/i, "it is a web page. Give the address of the video's own file"],
  [/^GIF8/, 'it is a GIF. Give it as an image, and it moves where it can'],
  [/^.E\xdf\xa3/s, 'it is a WebM or Matroska video. Export it as MP4'],
  [/^version /, 'it is a Git LFS pointer. Run `git lfs pull`'],
];

/**
 * Gives a video's bytes as they are stored and sent: of the same length, with the metadata blanked. It tells `onRead`
 * what the file is once all has passed. A file that is no video makes it throw, with a clause.
 */
export async function* cleanMp4(source: AsyncIterable<Uint8Array>, onRead?: (movie: Movie) => void) {
  const reader = new ByteReader(source);
  try {
    const { box, mimeType } = await readFileType(reader);
    yield box;
    const picture = yield* cleanBoxes(reader);
    onRead?.({ mimeType, ...picture });
  } catch (error) {
    // A read past the end of a box.
    throw error instanceof RangeError ? new Error(DAMAGED) : error;
  } finally {
    await reader.close();
  }
}

async function readFileType(reader: ByteReader) {
  const head = await reader.take(12);
  const start = head.toString('latin1');
  if (start.slice(4, 8) !== 'ftyp')
    throw new Error(
      LOOKALIKES.find(([pattern]) => pattern.test(start))?.[1] ?? 'it is not an MP4 or MOV video',
    );
  const brand = start.slice(8);
  if (/^(hei|mif1|avif)/.test(brand)) throw new Error('it is a photo. Give it as an image');
  const size = head.readUInt32BE();
  if (size < 12 || size > 1000) throw new Error(DAMAGED);
  // Servers go by the brand, and would refuse an `M4V `, which is an MP4 in all else.
  if (!/^(iso|mp4|qt)/.test(brand)) head.write('isom', 8, 'latin1');
  const box = Buffer.concat([head, await reader.take(size - 12)]);
  return { box, mimeType: brand === 'qt  ' ? 'video/quicktime' : 'video/mp4' } as const;
}

async function* cleanBoxes(reader: ByteReader): AsyncGenerator<Uint8Array, Picture> {
  let picture: Picture | undefined;
  let hasFrames = false;
  for (let count = 0; count < MAX_BOXES; count++) {
    const { head, type, length } = await readHead(reader);
    if (!type) {
      if (!picture || !hasFrames) break;
      yield head;
      return picture;
    }
    hasFrames ||= type === 'mdat';
    if (type === 'moov') {
      const movie = await reader.take(Math.min(length, MAX_INDEX_BYTES));
      if (movie.length < length) break;
      picture = pictureOf(movie);
      blankMetadata(movie);
      yield* [head, movie];
      continue;
    }
    const isBlanked = METADATA.includes(type);
    if (isBlanked) head.write('free', 4, 'latin1');
    yield head;
    let left = length;
    for await (const piece of reader.pass(length)) {
      left -= piece.length;
      yield isBlanked ? Buffer.alloc(piece.length) : piece;
    }
    if (left > 0 && Number.isFinite(left)) break;
  }
  throw new Error(DAMAGED);
}

/** There is no `type` at the end of the file. A box that states no length runs to that end. */
async function readHead(reader: ByteReader) {
  const start = await reader.take(8);
  if (start.length < 8) return { head: start, length: 0 };
  const stated = start.readUInt32BE();
  const head = stated === 1 ? Buffer.concat([start, await reader.take(8)]) : start;
  const size = stated === 1 ? Number(head.readBigUInt64BE(8)) : stated || Number.POSITIVE_INFINITY;
  if (size < head.length) throw new Error(DAMAGED);
  return { head, type: head.toString('latin1', 4, 8), length: size - head.length };
}
