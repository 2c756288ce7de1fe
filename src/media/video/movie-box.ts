// An MP4 or QuickTime file is a tree of boxes, each a length, a type of four letters and its contents. The `moov` box
// is the index: it describes the tracks, and gives the places of their frames in the file.

export const DAMAGED = 'it is damaged or cut short';

/** The boxes in which cameras and editors put the place, the device and the author. No player needs them. */
export const METADATA = ['udta', 'meta', 'uuid'];

export interface Picture {
  /** As it is shown, which for a phone held upright is not as it is stored. */
  width: number;
  height: number;
  /** A file that was written in fragments may not say. */
  seconds?: number;
}

interface Box {
  type: string;
  whole: Buffer;
  body: Buffer;
}

function boxesIn(parent: Buffer = Buffer.alloc(0)): Box[] {
  const boxes: Box[] = [];
  for (let at = 0; at + 8 <= parent.length; ) {
    const stated = parent.readUInt32BE(at);
    const size = stated === 1 ? Number(parent.readBigUInt64BE(at + 8)) : stated || parent.length - at;
    if (size < 8 || at + size > parent.length) throw new Error(DAMAGED);
    const whole = parent.subarray(at, at + size);
    boxes.push({ type: whole.toString('latin1', 4, 8), whole, body: whole.subarray(stated === 1 ? 16 : 8) });
    at += size;
  }
  return boxes;
}

const child = (parent: Buffer | undefined, wanted: string) =>
  boxesIn(parent).find(({ type }) => type === wanted)?.body;

/** Turns the metadata into padding, in place. Every box keeps its length, so the index stays true. */
export function blankMetadata(parent: Buffer): void {
  for (const { type, whole, body } of boxesIn(parent)) {
    if (type === 'trak') blankMetadata(body);
    if (!METADATA.includes(type)) continue;
    whole.write('free', 4, 'latin1');
    body.fill(0);
  }
}

/** Reads the first video track from the contents of a `moov` box. */
export function pictureOf(movie: Buffer): Picture {
  const track = boxesIn(movie).find(
    ({ type, body }) =>
      type === 'trak' && child(child(body, 'mdia'), 'hdlr')?.toString('latin1', 8, 12) === 'vide',
  );
  const header = child(track?.body, 'tkhd');
  if (!header) throw new Error('it has no video track');
  // The header ends with a matrix of nine numbers, a width and a height, each with 16 bits after the point.
  const fromEnd = (bytes: number) => Math.round(header.readUInt32BE(header.length - bytes) / 2 ** 16);
  const [across, down] = [fromEnd(8), fromEnd(4)];
  if (!across || !down) throw new Error(DAMAGED);
  const isTurned = fromEnd(44) === 0 && fromEnd(40) !== 0;
  return { width: isTurned ? down : across, height: isTurned ? across : down, seconds: secondsOf(movie) };
}

function secondsOf(movie: Buffer): number | undefined {
  const header = child(movie, 'mvhd');
  if (!header) throw new Error(DAMAGED);
  if (child(movie, 'mvex')) return undefined;
  const [perSecond, length] =
    header[0] === 1
      ? [header.readUInt32BE(20), Number(header.readBigUInt64BE(24))]
      : [header.readUInt32BE(12), header.readUInt32BE(16)];
  return perSecond ? Math.round((1000 * length) / perSecond) / 1000 : undefined;
}
