import { readFileSync } from 'node:fs';
import sharp from 'sharp';

const GAP = 48;

/** Puts pictures of one size side by side. */
export async function lineUp(files: [string, ...string[]], output: string): Promise<void> {
  // The engine shares this process, and has told sharp to open no file.
  const pictures = files.map((file) => readFileSync(file));
  const { width, height } = await sharp(pictures[0]).metadata();
  const size = { width: files.length * (width + GAP) + GAP, height: height + 2 * GAP };
  await sharp({ create: { ...size, channels: 3, background: '#d9dcea' } })
    .composite(pictures.map((input, index) => ({ input, left: GAP + index * (width + GAP), top: GAP })))
    .png({ palette: true })
    .toFile(output);
}
