import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { Failure } from '../domain/errors.ts';
import { remedy, say } from '../domain/problems/sentence.ts';
import { MAX_FILE_BYTES, TOO_LARGE } from './limits.ts';
import { countLineBreaks, refusal } from './part.ts';

export const isEncoding = (name: string): boolean =>
  (normalizeEncoding(name) ?? 'replacement') !== 'replacement';

export function checkEncoding(name: string | undefined): void {
  if (name !== undefined && !isEncoding(name))
    throw new Failure(
      'usage',
      `--encoding does not know "${name}". Try windows-1252, shift_jis or utf-16le.`,
    );
}

/** A pipe has no size to ask for, so the limit is kept while reading. */
export async function readBytes(file: string, stream: NodeJS.ReadableStream): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    const bytes = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
    size += bytes.length;
    if (size > MAX_FILE_BYTES) throw refusal('too_large', file, TOO_LARGE);
    chunks.push(bytes);
  }
  return Buffer.concat(chunks);
}

/** The decoder is not Node's, since Node 20 reads windows-1252 as Latin-1 and loses its curly quotes. */
export function decode(file: string, bytes: Uint8Array, given = 'utf-8'): string {
  const encoding = getBOMEncoding(bytes) ?? given;
  const advice = say`Save it as UTF-8, or ${remedy('name_encoding')}`;
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw refusal('wrong_encoding', file, say`The file is not ${encoding.toUpperCase()} text. ${advice}`);
  }
  const nul = text.indexOf('\0');
  if (nul < 0) return text;
  const line = countLineBreaks(text.slice(0, nul)) + 1;
  throw refusal(
    'wrong_encoding',
    file,
    say`There is a NUL byte here, so the file is damaged or is UTF-16. ${advice}`,
    line,
  );
}
