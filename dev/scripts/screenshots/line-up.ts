import sharp from 'sharp';

const GAP = 48;

/** Puts pictures of one size side by side. */
export async function lineUp(files: [string, ...string[]], output: string): Promise<void> {
  const { width, height } = await sharp(files[0]).metadata();
  const size = { width: files.length * (width + GAP) + GAP, height: height + 2 * GAP };
  await sharp({ create: { ...size, channels: 3, background: '#d9dcea' } })
    .composite(files.map((input, index) => ({ input, left: GAP + index * (width + GAP), top: GAP })))
    .png({ palette: true })
    .toFile(output);
}
