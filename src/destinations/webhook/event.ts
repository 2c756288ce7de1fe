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

/** `copies` are by their hashes. */
export function withBytes(event: Event, copies: Map<string, Buffer>) {
  const files = event.data.files?.map((file) => ({
    ...file,
    base64: copies.get(file.sha256)?.toString('base64'),
  }));
  return { ...event, data: { ...event.data, files } };
}
