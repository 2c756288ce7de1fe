import { sha256 } from '../../domain/checksum.ts';
import type { Problem } from '../../domain/errors.ts';
import { type Image, nameOfImage, type StoredImage, type Video } from '../../domain/items/post.ts';
import { nameOfCaptions } from '../../domain/items/video.ts';
import type { Runtime } from '../../runtime/runtime.ts';

const problem = (what: string, cause: string): Problem => ({
  code: 'bad_video',
  check: 'video',
  field: 'video',
  message: `${what} cannot be used: ${cause}.`,
});

/** Paths start from `file`, the file that their row came from. */
const sourcesOf = ({ blobs, settings, readFile, openFile }: Runtime, file: string | undefined) => ({
  blobs,
  allowHosts: settings.network.allowHosts,
  read: readFile && ((path: string) => readFile(path, file)),
  open: openFile && ((path: string) => openFile(path, file)),
});

export async function copyOfVideo(runtime: Runtime, video: Image, file: string | undefined) {
  const { copyVideo } = await import('../../media/video/copy-video.ts');
  const copy = await copyVideo(video, sourcesOf(runtime, file));
  return 'cause' in copy ? problem(`The video ${nameOfImage(video)}`, copy.cause) : copy;
}

/** Copies a video's captions, and notes them on its copy. Files that are `known` are not read again. */
export async function withCaptions(
  runtime: Runtime,
  { captions = [] }: Video,
  { captions: known = {}, ...copy }: StoredImage,
  file: string | undefined,
): Promise<StoredImage | Problem> {
  if (captions.length === 0) return copy;
  const { readCaptions } = await import('../../media/video/captions.ts');
  const hashes = new Map<string, string>();
  for (const [place, each] of captions.entries()) {
    const name = nameOfCaptions(each, place);
    let hash = 'text' in each || !Object.hasOwn(known, name) ? undefined : known[name];
    if (!hash) {
      const bytes = await readCaptions(each, sourcesOf(runtime, file));
      if ('cause' in bytes) return problem(`The captions ${name}`, bytes.cause);
      hash = sha256(bytes);
      await runtime.blobs.put(hash, bytes);
    }
    hashes.set(name, hash);
  }
  return { ...copy, captions: Object.fromEntries(hashes) };
}

/** Whether a path now holds another video, or other captions, than were copied. A file that has gone is no change. */
export async function hasNewVideo(
  runtime: Runtime,
  video: Video,
  copy: StoredImage,
  file: string | undefined,
) {
  const from = sourcesOf(runtime, file);
  const { readCaptions } = await import('../../media/video/captions.ts');
  for (const each of video.captions ?? []) {
    if (!('path' in each)) continue;
    const bytes = await readCaptions(each, from);
    if (!('cause' in bytes) && sha256(bytes) !== copy.captions?.[each.path]) return true;
  }
  const source = 'path' in video && (await from.open?.(video.path).catch(() => undefined));
  if (!source) return false;
  const { survey } = await import('../../media/video/copy-video.ts');
  return (
    source.size !== copy.size || (await survey(source.chunks).catch(() => undefined))?.hash !== copy.hash
  );
}
