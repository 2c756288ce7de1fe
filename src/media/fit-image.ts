import sharp, { type Sharp } from 'sharp';
import { messageOf } from '../domain/errors.ts';

const QUALITIES = [90, 75];
const SHRINK = 0.7;

export interface Fitted {
  bytes: Uint8Array;
  mimeType: string;
  width: number;
  height: number;
  animated?: true;
}

export interface Limits {
  bytes: number;
  /** The longest side, in pixels. */
  side: number;
  /** The most that it may have before it is shrunk, since a small file can unpack to gigabytes. */
  megapixels: number;
}

// Bytes come from strangers, so only the decoders of plain pictures may see them: no SVG, PDF or raw formats.
sharp.block({ operation: ['VipsForeignLoad'] });
sharp.unblock({
  operation: ['Jpeg', 'Png', 'Webp', 'Nsgif', 'Tiff', 'Heif'].map((name) => `VipsForeignLoad${name}Buffer`),
});
// Each image is seen once.
sharp.cache(false);

/** Turns an image upright and encodes it afresh, which leaves all metadata behind. `cause` is a clause. */
export async function fitImage(input: Uint8Array, limits: Limits): Promise<Fitted | { cause: string }> {
  const header = await sharp(input.length > 0 ? input : Buffer.alloc(1), { limitInputPixels: false })
    .metadata()
    .catch(() => undefined);
  if (!header) return { cause: notAnImage(input) };
  const { width, height, format, compression, pages = 1 } = header;
  if (width * height > limits.megapixels * 1e6) {
    return { cause: `it is ${width} by ${height} pixels, and the limit is ${limits.megapixels} megapixels` };
  }
  if (compression === 'hevc') return { cause: 'it is a HEIC photo. Export it as JPEG' };
  try {
    const fitted = await shrink(input, limits, format === 'png' || format === 'gif');
    return pages > 1 && format !== 'tiff' ? { ...fitted, animated: true } : fitted;
  } catch (error) {
    return { cause: `it is damaged or cut short (${messageOf(error).split('\n')[0]})` };
  }
}

/** The image as it is, if it is within the limits. */
export async function ifFitting(bytes: Uint8Array, limits: Limits): Promise<Fitted | undefined> {
  const header = await sharp(bytes)
    .metadata()
    .catch(() => undefined);
  if (!header) return undefined;
  const { format, width, height } = header;
  if (format === 'gif' || bytes.length > limits.bytes || Math.max(width, height) > limits.side)
    return undefined;
  return { bytes, mimeType: `image/${format}`, width, height };
}

async function shrink(input: Uint8Array, limits: Limits, lossless: boolean): Promise<Fitted> {
  const { data, info } = await sharp(input, { limitInputPixels: limits.megapixels * 1e6, failOn: 'error' })
    .autoOrient()
    .resize(within(limits.side))
    .toColourspace('srgb')
    .raw()
    .toBuffer({ resolveWithObject: true });
  const pixels = () =>
    sharp(data, { raw: { width: info.width, height: info.height, channels: info.channels } });
  const transparent = info.channels === 4 && isTransparent(data);

  // Screenshots and diagrams stay sharp if they fit as they are.
  const exact = lossless || transparent ? await encode(pixels().png()) : undefined;
  if (exact && exact.bytes.length < limits.bytes) return exact;
  for (let side = Math.max(info.width, info.height); ; side = Math.floor(side * SHRINK)) {
    for (const quality of QUALITIES) {
      const image = pixels().resize(within(side));
      const fitted = await encode(transparent ? image.webp({ quality, effort: 1 }) : image.jpeg({ quality }));
      if (fitted.bytes.length < limits.bytes) return fitted;
      // A lower quality saves about half, so beyond that only fewer pixels help.
      if (fitted.bytes.length > 2 * limits.bytes) break;
    }
  }
}

function isTransparent(rgba: Uint8Array): boolean {
  for (let alpha = 3; alpha < rgba.length; alpha += 4) if (rgba[alpha] !== 255) return true;
  return false;
}

const within = (side: number) =>
  ({ width: side, height: side, fit: 'inside', withoutEnlargement: true }) as const;

async function encode(image: Sharp): Promise<Fitted> {
  const { data, info } = await image.toBuffer({ resolveWithObject: true });
  return { bytes: data, mimeType: `image/${info.format}`, width: info.width, height: info.height };
}

const LOOKALIKES: [RegExp, string][] = [
  [/^$/, 'it is empty'],
  [/<!doctype html|<html/i, "it is a web page. Give the image's own address"],
  [/<svg/i, 'it is an SVG drawing. Export it as PNG'],
  [/^%PDF/, 'it is a PDF. Export the page as PNG'],
  [/^....ftyp(hei|mif1)/s, 'it is a HEIC photo. Export it as JPEG'],
  [/^....ftyp/s, 'it is a video. Give it as "video"'],
  [/^version https:\/\/git-lfs/, 'it is a Git LFS pointer. Run `git lfs pull`'],
];

function notAnImage(input: Uint8Array): string {
  const start = Buffer.from(input.subarray(0, 1000)).toString('latin1');
  const known = LOOKALIKES.find(([pattern]) => pattern.test(start));
  return known?.[1] ?? 'it is not a JPEG, PNG, WebP, GIF, AVIF or TIFF image';
}
