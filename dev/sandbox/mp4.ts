// Files with the boxes of a video and no real frames. Nothing that reads them here decodes a frame.

const numbers = (...values: number[]): Buffer =>
  Buffer.concat(values.map((value) => Buffer.from((value >>> 0).toString(16).padStart(8, '0'), 'hex')));

export const boxHead = (type: string, length: number): Buffer =>
  Buffer.concat([numbers(8 + length), Buffer.from(type, 'latin1')]);

function box(type: string, ...parts: (Buffer | string)[]): Buffer {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([boxHead(type, body.length), body]);
}

const ONE = 2 ** 16;

/** `degrees` is how far a player must turn it. `place` is where a phone would say that it was taken. */
export function tinyMp4({
  width = 1920,
  height = 1080,
  degrees = 0,
  seconds = 3,
  brand = 'isom',
  handler = 'vide',
  place = '',
  frames = 'frames' as Buffer | string,
} = {}): Buffer {
  const [cos = 0, sin = 0] = [Math.cos, Math.sin].map(
    (of) => Math.round(of((degrees * Math.PI) / 180)) * ONE,
  );
  const matrix = numbers(cos, sin, 0, -sin, cos, 0, 0, 0, 2 ** 30);
  const metadata = place && box('udta', box('©xyz', place));
  const track = (kind: string, across: number, down: number) =>
    box(
      'trak',
      box('tkhd', Buffer.alloc(40), matrix, numbers(across * ONE, down * ONE)),
      box('mdia', box('hdlr', Buffer.alloc(8), kind, Buffer.alloc(13))),
      metadata,
    );
  const header = box('mvhd', numbers(0, 0, 0, 1000, seconds * 1000), Buffer.alloc(80));
  return Buffer.concat([
    box('ftyp', brand, numbers(0), brand),
    box('mdat', frames),
    box('moov', header, track('soun', 0, 0), track(handler, width, height), metadata),
  ]);
}
