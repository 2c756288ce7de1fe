import * as z from 'zod';

// Requests to the services that the settings name. For an address that a stranger chose, see guarded-fetch.ts.

export interface HttpRequest {
  url: URL;
  method: 'GET' | 'HEAD' | 'POST' | 'PUT' | 'PATCH';
  headers: Record<string, string>;
  body?: string | Buffer<ArrayBuffer>;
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

const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT|^UNABLE_TO_VERIFY/;

const causeCode = z.object({ cause: z.object({ code: z.string() }) });

export const request: Transport = async ({ url, timeout, wantsBody = () => true, ...init }) => {
  const signal = AbortSignal.timeout(timeout);
  try {
    // A redirect would carry the request, and any secret in it, to somewhere that nobody chose.
    const response = await fetch(url, { ...init, redirect: 'manual', signal });
    const { status, headers, body } = response;
    const reading = wantsBody(status) ? response.text() : body?.cancel().then(() => undefined);
    return { status, headers, text: await reading?.catch(() => undefined) };
  } catch (error) {
    return noReply(signal.aborted, causeCode.safeParse(error).data?.cause.code);
  }
};

export function noReply(timedOut: boolean, systemCode = 'no connection'): NoReply {
  const code = timedOut ? 'timed out' : systemCode;
  return { code, mayHaveArrived: !NEVER_CONNECTED.test(code) };
}
