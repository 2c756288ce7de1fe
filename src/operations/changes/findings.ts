import { sha256 } from '../../domain/checksum.ts';
import type { Problem } from '../../domain/errors.ts';
import type { Content, Item } from '../../domain/items/item.ts';
import type { CarriedFile } from '../../domain/items/markdown.ts';
import { type Image, nameOfImage, postsOf, type StoredImage } from '../../domain/items/post.ts';
import { isAddress, referenceOf } from '../../domain/items/reference.ts';
import type { Dating, Source } from '../../domain/items/source.ts';
import { picturesOf } from '../../domain/items/video.ts';
import type { Channel, Target } from '../../domain/schedule/channel.ts';
import type { ImageLimit } from '../../domain/schedule/destination-rules.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { copyOfVideo, hasNewVideo, withCaptions } from './video-findings.ts';

/** What intake has to go outside for: a source's date, copies of the images and videos, and who is quoted. */
export interface Findings extends Pick<Item, 'dating' | 'images' | 'quotes'> {
  problems: Problem[];
}

interface Subject {
  content: Content;
  channel: Channel;
  /** The file that the row came from, which its images' paths start from. */
  file?: string;
  /** What was found before, and still holds. */
  known?: Omit<Findings, 'problems'>;
}

const imagesIn = (content: Content): Image[] => postsOf(content).flatMap(({ images }) => images ?? []);
const videosIn = (content: Content) => postsOf(content).flatMap(({ video }) => video ?? []);

/** The posts that it quotes, answers or reposts. */
const addressesIn = (content: Content): string[] =>
  [...postsOf(content).map(({ quote }) => quote), referenceOf(content)].flatMap((name) =>
    name && isAddress(name) ? name : [],
  );

export const needsFindings = (content: Content): boolean =>
  content.source !== undefined ||
  content.markdown?.files !== undefined ||
  postsOf(content).some((post) => picturesOf(post).length > 0) ||
  addressesIn(content).length > 0;

/** Whether a path in the row now holds another picture than the item was given. A file that has gone is no change. */
export async function hasNewPicture(
  runtime: Runtime,
  item: Item,
  file: string | undefined,
): Promise<boolean> {
  for (const image of imagesIn(item.content)) {
    const bytes = 'path' in image && (await runtime.readFile?.(image.path, file).catch(() => undefined));
    if (bytes && sha256(bytes) !== item.images?.[nameOfImage(image)]?.original) return true;
  }
  for (const video of videosIn(item.content)) {
    const copy = item.images?.[nameOfImage(video)];
    if (copy && (await hasNewVideo(runtime, video, copy, file))) return true;
  }
  return false;
}

/** Each thing is looked into once, however often its batch has to be validated again. */
export function investigator(runtime: Runtime) {
  const { settings, clock, blobs, readFile, destination } = runtime;
  const lasting = once((quote: string, target: Target) => destination(target).lastingAddress?.(quote));
  const date = once(async (source: Source, freshness: number): Promise<Dating> => {
    const { verifySource } = await import('../../sources/verify.ts');
    return verifySource(source, settings, clock.now(), clock.now() - freshness);
  });
  const copy = once(async (image: Image, file: string | undefined, limit: ImageLimit | null) => {
    const { copyImage } = await import('../../media/copy-image.ts');
    const read = readFile && ((path: string) => readFile(path, file));
    return copyImage(image, { blobs, read, allowHosts: settings.network.allowHosts }, limit);
  });
  const copyVideo = once((video: Image, file: string | undefined) => copyOfVideo(runtime, video, file));

  const kept = new Map<string, Promise<boolean>>();
  /** Copies a file that an article carries, byte for byte. It fails if the file has changed since it was listed. */
  function keep({ path, hash }: CarriedFile, file: string | undefined): Promise<boolean> {
    const store = async () => {
      const bytes = await readFile?.(path, file).catch(() => undefined);
      if (!bytes || sha256(bytes) !== hash) return false;
      await blobs.put(hash, bytes);
      return true;
    };
    const keeping = kept.get(hash) ?? store();
    kept.set(hash, keeping);
    return keeping;
  }

  return async ({ content, channel, file, known }: Subject): Promise<Findings> => {
    const problems: Findings['problems'] = [];
    const copies: [string, StoredImage][] = [];
    const knownCopies = new Map(Object.entries(known?.images ?? {}));
    for (const image of imagesIn(content)) {
      const name = nameOfImage(image);
      const known = knownCopies.get(name);
      const result = known?.mimeType.startsWith('image/')
        ? known
        : await copy({ ...image, alt: '' }, file, channel.rules.limits.images);
      if ('hash' in result) copies.push([name, result]);
      else
        problems.push({
          code: 'bad_image',
          check: 'image',
          field: 'images',
          message: `The image ${name} cannot be used: ${result.cause}.`,
        });
    }
    // The gate refuses a video that the destination does not take, so it is not worth fetching.
    for (const video of channel.rules.fields.video === 'sends' ? videosIn(content) : []) {
      const { captions: _, ...place } = video;
      const name = nameOfImage(video);
      const known = knownCopies.get(name);
      const bare = known?.mimeType.startsWith('video/')
        ? known
        : await copyVideo({ ...place, alt: '' }, file);
      const result = 'hash' in bare ? await withCaptions(runtime, video, bare, file) : bare;
      if ('hash' in result) copies.push([name, result]);
      else problems.push(result);
    }
    for (const carried of known ? [] : (content.markdown?.files ?? [])) {
      const message = `${carried.path} changed while it was being imported. Import again.`;
      if (!(await keep(carried, file))) problems.push({ code: 'file_changed', message });
    }
    const dating = content.source && (known?.dating ?? (await date(content.source, channel.freshness)));
    let quotes: Item['quotes'];
    for (const quote of addressesIn(content)) {
      // One that cannot be had now is looked up when its slot opens.
      const address = known?.quotes?.[quote] ?? (await lasting(quote, channel.destination));
      if (address) quotes = { ...quotes, [quote]: address };
    }
    return { dating, quotes, images: copies.length > 0 ? Object.fromEntries(copies) : undefined, problems };
  };
}

function once<Args extends unknown[], Result>(find: (...args: Args) => Result): (...args: Args) => Result {
  const results = new Map<string, Result>();
  return (...args) => {
    const key = JSON.stringify(args);
    const result = results.get(key) ?? find(...args);
    results.set(key, result);
    return result;
  };
}
