import { lookup } from 'node:dns';
import { once } from 'node:events';
import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { isIP, type LookupFunction } from 'node:net';
import { promisify } from 'node:util';
import { brotliDecompress, unzip } from 'node:zlib';
import { messageOf } from '../domain/errors.ts';
import { SECOND, span } from '../domain/time.ts';
import { bareHost, isAllowedHost, isPublicAddress } from './address-rule.ts';
import { http, https } from './node-http.ts';

const TIMEOUT = 10 * SECOND;
const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
const USER_AGENT = 'Mozilla/5.0 (compatible; Slotline)';

export interface FetchOptions {
  /** Hosts that may be fetched from although their addresses are not public. */
  allowHosts: readonly string[];
  /** Holds for the body both as sent and once decompressed. */
  maxBytes: number;
  /** The Accept header. A server may ignore it, so check `contentType`. */
  accept: string;
  /** Any others, such as those of a conditional request. */
  headers?: Record<string, string>;
  /** For the whole fetch: names, redirects and body. */
  timeout?: number;
}

/** `url` is where the redirects ended. `cause` is a clause, such as "the server answered 404". */
export type FetchResult =
  | { kind: 'fetched'; url: string; contentType: string; bytes: Buffer; headers?: IncomingHttpHeaders }
  | { kind: 'failed'; cause: string; status?: number; headers?: IncomingHttpHeaders };

export type Fetch = typeof fetchUrl;

/** Fetches a URL that somebody else chose. It never throws. */
export const fetchUrl = (url: string, options: FetchOptions): Promise<FetchResult> =>
  fetchWith(url, options, async (response, { href }) => {
    const { headers } = response;
    const bytes = await readBody(response, options.maxBytes);
    return { kind: 'fetched', url: href, contentType: headers['content-type'] ?? '', bytes, headers };
  });

/** Hands `use` a body that is too large to hold, as it arrives. It throws a clause if the fetch fails. */
export async function fetchStream<T>(
  url: string,
  options: FetchOptions,
  use: (chunks: AsyncIterable<Uint8Array>) => Promise<T>,
): Promise<T> {
  const asItIs = { ...options, headers: { 'accept-encoding': 'identity' } };
  const result = await fetchWith(url, asItIs, async (response) => ({
    kind: 'used' as const,
    value: await use(chunksOf(response, options.maxBytes)),
  }));
  if (result.kind === 'failed') throw new Error(result.cause);
  return result.value;
}

type Read<T> = (response: IncomingMessage, url: URL) => Promise<T>;
type Failed = Extract<FetchResult, { kind: 'failed' }>;

async function fetchWith<T>(url: string, options: FetchOptions, read: Read<T>): Promise<T | Failed> {
  const { timeout = TIMEOUT } = options;
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), timeout);
  try {
    return await follow(url, options, deadline.signal, read);
  } catch (error) {
    const cause = deadline.signal.aborted ? `it took more than ${span(timeout)}` : causeOf(error, options);
    return { kind: 'failed', cause };
  } finally {
    clearTimeout(timer);
  }
}

async function follow<T>(
  start: string,
  options: FetchOptions,
  signal: AbortSignal,
  read: Read<T>,
): Promise<T | Failed> {
  let url = URL.parse(start);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
      throw new Error(`it ${redirects ? 'redirects to something that ' : ''}is not an http or https address`);
    }
    const response = await request(url, options, signal);
    const { statusCode = 0, headers } = response;
    try {
      if (REDIRECTS.includes(statusCode) && headers.location) {
        // Node reads headers as Latin-1, but servers that leave a path unescaped send UTF-8.
        url = URL.parse(Buffer.from(headers.location, 'latin1').toString(), url.href);
        continue;
      }
      if (statusCode < 200 || statusCode > 299) {
        return { kind: 'failed', cause: `the server answered ${statusCode}`, status: statusCode, headers };
      }
      return await read(response, url);
    } finally {
      response.destroy();
    }
  }
  throw new Error(`it redirects more than ${MAX_REDIRECTS} times`);
}

async function request(url: URL, options: FetchOptions, signal: AbortSignal): Promise<IncomingMessage> {
  const sent = (url.protocol === 'https:' ? https : http).get(url, {
    // A pooled socket would skip the lookup, and might have been opened under other rules.
    agent: false,
    lookup: lookupFor(url, options.allowHosts),
    signal,
    maxHeaderSize: 64 * 1024,
    headers: {
      'accept-encoding': 'gzip, br',
      ...options.headers,
      accept: options.accept,
      'user-agent': USER_AGENT,
    },
  });
  // Once the headers are in, reading the body reports the same failure.
  sent.on('error', () => {});
  const [response] = await once(sent, 'response', { signal });
  return response;
}

/** How a socket for this address must find its host. It throws for an address that is plainly private. */
export function lookupFor(url: URL, allowHosts: readonly string[]): LookupFunction | undefined {
  if (isAllowedHost(url, allowHosts)) return undefined;
  const host = bareHost(url.hostname);
  // A literal address is never looked up, so `publicLookup` would not see it.
  if (isIP(host) && !isPublicAddress(host)) throw notPublic(host);
  return publicLookup;
}

/**
 * The socket connects to the very addresses that were checked, so a name cannot change its answer in between.
 * A host that also has other addresses is still fetched, as every IPv4 host does on a DNS64 network.
 */
const publicLookup: LookupFunction = (host, options, callback) =>
  lookup(host, { ...options, all: true }, (error, found = []) => {
    const usable = found.filter(({ address }) => isPublicAddress(address));
    const [first] = usable;
    if (!first) callback(error ?? notPublic(host), []);
    else callback(null, options.all ? usable : first.address, first.family);
  });

export const NOT_PUBLIC = 'NOT_PUBLIC';

const notPublic = (host: string) =>
  Object.assign(new Error(`${host} is not a public address, and network.allowHosts does not name it`), {
    code: NOT_PUBLIC,
  });

async function* chunksOf(response: IncomingMessage, maxBytes: number): AsyncGenerator<Buffer> {
  if (Number(response.headers['content-length']) > maxBytes) throw new Error(tooLarge(maxBytes));
  let size = 0;
  for await (const chunk of response) {
    size += chunk.length;
    if (size > maxBytes) throw new Error(tooLarge(maxBytes));
    yield chunk;
  }
}

export async function readBody(response: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of chunksOf(response, maxBytes)) chunks.push(chunk);
  const body = Buffer.concat(chunks);
  const encoding = response.headers['content-encoding']?.toLowerCase() ?? '';
  if (!/^(br|(x-)?gzip|deflate)$/.test(encoding)) return body;
  const decompress = encoding === 'br' ? promisify(brotliDecompress) : promisify(unzip);
  return decompress(body, { maxOutputLength: maxBytes });
}

const tooLarge = (maxBytes: number) => `it is larger than ${maxBytes.toLocaleString('en')} bytes`;

function causeOf(error: unknown, { maxBytes }: FetchOptions): string {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ERR_BUFFER_TOO_LARGE') return tooLarge(maxBytes);
  if (code === 'ENOTFOUND') return 'its host name is unknown';
  if (code === 'ECONNREFUSED') return 'the connection was refused';
  if (code === 'ECONNRESET') return 'the connection was cut';
  // When every address of a host fails, the error has a code and no message.
  return messageOf(error).trim() || `the connection failed (${code})`;
}
