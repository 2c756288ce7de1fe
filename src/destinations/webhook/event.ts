import type { Item } from '../../domain/items/item.ts';
import { type Instant, rfc3339 } from '../../domain/time.ts';
import type { ArticleSettings } from '../articles/naming.ts';
import { headOf, parcelAt, sendTimeFor } from '../articles/parcel.ts';

/** What the receiver gets, but for the bytes of the files. It is stored while it is sent, and they would not fit. */
export function eventOf(item: Item, settings: ArticleSettings, at: Instant, timezone: string) {
  const { text, title, summary, tags, source } = item.content;
  const time = sendTimeFor(settings, at, timezone);
  const parcel = parcelAt(item, settings, time);
  const files = parcel.files.map(({ path, size, hash }) => ({ path, size, sha256: hash }));
  const data = {
    id: item.id,
    channel: item.channel,
    text,
    title,
    summary,
    tags,
    sourceUrl: source?.url,
    fileName: parcel.path,
    frontMatter: headOf(item, settings, time),
    files: files.length > 0 ? files : undefined,
  };
  return { type: 'item.published', timestamp: rfc3339(at), data };
}

export type Event = ReturnType<typeof eventOf>;

/** A multiple of three bytes, so that base64 pads only the last piece of a file. */
const PIECE = 3 * 2 ** 14;

/**
 * The event's JSON, with its files in it. `copies` are by their hashes. They are encoded a piece at a time, because
 * as one string the largest bundle would not fit in a function's memory.
 */
export function bodyOf(event: Event, copies: Map<string, Buffer>): string | Buffer<ArrayBuffer> {
  const { data, ...envelope } = event;
  const { files, ...article } = data;
  if (!files) return JSON.stringify(event);
  const opened = (value: object, closing: string) => JSON.stringify(value).slice(0, -closing.length);
  const pieces = [Buffer.from(opened({ ...envelope, data: { ...article, files: [] } }, ']}}'))];
  for (const [index, file] of files.entries()) {
    pieces.push(Buffer.from((index > 0 ? ',' : '') + opened({ ...file, base64: '' }, '"}')));
    const bytes = copies.get(file.sha256) ?? Buffer.alloc(0);
    for (let at = 0; at < bytes.length; at += PIECE)
      pieces.push(Buffer.from(bytes.toString('base64', at, at + PIECE)));
    pieces.push(Buffer.from('"}'));
  }
  return Buffer.concat([...pieces, Buffer.from(']}}')]);
}
