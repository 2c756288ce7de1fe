import * as z from 'zod';
import type { Streamed } from '../domain/ports.ts';
import { noReply } from './no-reply.ts';

// Requests to the services that the settings name. For an address that a stranger chose, see guarded-fetch.ts.

export interface HttpRequest {
  url: URL;
  method: 'GET' | 'HEAD' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  headers: Record<string, string>;
  body?: string | Buffer<ArrayBuffer> | Streamed;
  /** For the whole exchange, in milliseconds. */
  timeout: number;
  /** Whether to read the body of a reply with this status. By default every body is read. */
  wantsBody?: (status: number) => boolean;
}

export interface HttpReply {
  status: number;
  headers: Headers;
  /** Absent if the body was not wanted, or did not arrive whole. */
  text?: string;
}

/** No reply came. */
export interface NoReply {
  /** The system's name for why. Its message is left out, since that could quote the address or a header. */
  code: string;
  /** False only if no connection was made, so that the request was surely not sent. */
  mayHaveArrived: boolean;
}

/** Makes exactly one request, and never throws. */
export type Transport = (request: HttpRequest) => Promise<HttpReply | NoReply>;

const causeCode = z.object({ cause: z.object({ code: z.string() }) });

export const request: Transport = async (sent) => {
  const { url, timeout, wantsBody = () => true, body: content, ...init } = sent;
  if (typeof content === 'object' && 'chunks' in content) {
    // `fetch` keeps a copy of all that it streams, in case of a redirect.
    const { connections } = await import('./connection.ts');
    return connections({ keepAlive: false })(url, init.method).send(sent);
  }
  const signal = AbortSignal.timeout(timeout);
  try {
    // A redirect would carry the request, and any secret in it, to somewhere that nobody chose.
    const response = await fetch(url, { ...init, body: content, redirect: 'manual', signal });
    const { status, headers, body } = response;
    const reading = wantsBody(status) ? response.text() : body?.cancel().then(() => undefined);
    return { status, headers, text: await reading?.catch(() => undefined) };
  } catch (error) {
    return noReply(signal.aborted, causeCode.safeParse(error).data?.cause.code);
  }
};
