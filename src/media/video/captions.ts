import { isUtf8 } from 'node:buffer';
import { messageOf } from '../../domain/errors.ts';
import type { Captions } from '../../domain/items/post.ts';
import { fetchUrl } from '../../net/guarded-fetch.ts';
import type { ImageSources } from '../copy-image.ts';

const MAX_CAPTIONS_BYTES = 20_000;

const SUBRIP_TIMES = /^(\d+:\d\d:\d\d),(\d{3}) *--> *(\d+:\d\d:\d\d),(\d{3})/gm;

/** Gives captions as WebVTT, which they are made into if they are SubRip. `cause` is a clause. */
export async function readCaptions(
  captions: Captions,
  from: Omit<ImageSources, 'blobs'>,
): Promise<Buffer | { cause: string }> {
  try {
    const text = (await textOf(captions, from)).replace(/\r\n?/g, '\n').trimStart();
    if (!text.includes('-->')) throw new Error('they are neither WebVTT nor SRT');
    const bytes = Buffer.from(
      text.startsWith('WEBVTT') ? text : `WEBVTT\n\n${text.replace(SUBRIP_TIMES, '$1.$2 --> $3.$4')}`,
    );
    if (bytes.length > MAX_CAPTIONS_BYTES) throw new Error('they are over 20 kB');
    return bytes;
  } catch (error) {
    return { cause: messageOf(error) };
  }
}

async function textOf(
  captions: Captions,
  { read, allowHosts }: Omit<ImageSources, 'blobs'>,
): Promise<string> {
  if ('text' in captions) return captions.text;
  if ('path' in captions) {
    if (!read) throw new Error('a path works only on the command line. Give their "url" or "text"');
    return decoded(await read(captions.path));
  }
  const fetched = await fetchUrl(captions.url, { allowHosts, maxBytes: 1_000_000, accept: 'text/vtt,*/*' });
  if (fetched.kind === 'failed') throw new Error(fetched.cause);
  return decoded(fetched.bytes);
}

function decoded(bytes: Uint8Array): string {
  if (!isUtf8(bytes)) throw new Error('they are not in UTF-8. Save them again as that');
  return new TextDecoder().decode(bytes);
}
