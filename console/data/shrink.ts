import { GIF } from '../../src/domain/items/video.ts';

/** Lambda takes a request of 6 MB, in which an image travels as base64. */
const MAX_UPLOAD_BYTES = 4_000_000;

/** The server keeps no more than this, and 2 MB, so the shrinking here loses little that it would have kept. */
const LONGEST_SIDE = 4000;
const QUALITY = 0.9;
const STEP = 0.8;

/**
 * An image small enough to upload anywhere. One that this browser cannot decode is left for the server to judge,
 * and so is a GIF, which would stop moving.
 */
export const shrunk = async (file: Blob): Promise<Blob> =>
  file.size > MAX_UPLOAD_BYTES && file.type !== GIF ? encodeSmaller(file).catch(() => file) : file;

async function encodeSmaller(file: Blob): Promise<Blob> {
  // This turns it upright too, which matters because its metadata will be lost.
  const image = await createImageBitmap(file);
  try {
    for (let scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height)); ; scale *= STEP) {
      const jpeg = await asJpeg(image, scale);
      if (jpeg.size <= MAX_UPLOAD_BYTES) return jpeg;
    }
  } finally {
    image.close();
  }
}

function asJpeg(image: ImageBitmap, scale: number): Promise<Blob> {
  const scaled = (side: number) => Math.max(1, Math.round(side * scale));
  const canvas = new OffscreenCanvas(scaled(image.width), scaled(image.height));
  const context = canvas.getContext('2d');
  if (!context) throw new Error('The browser gave no canvas.');
  // What is transparent would otherwise turn black.
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: 'image/jpeg', quality: QUALITY });
}
