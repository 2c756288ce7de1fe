import * as z from 'zod';
import type { Streamed } from '../../domain/ports.ts';
import { request, type Transport } from '../../net/http.ts';
import { parseJson, quotable } from '../../net/reply.ts';

export interface Call<Reply> {
  method: string;
  /** Parameters for a query, which is a GET. A call without them is a procedure, which is a POST. */
  query?: Record<string, string> | [name: string, value: string][];
  input?: Record<string, unknown>;
  /** A body that is not JSON. */
  file?: { bytes: Uint8Array | Streamed; mimeType: string };
  reply: z.ZodType<Reply>;
}

export interface Connection {
  service: string;
  timeout: number;
  token?: string;
  transport?: Transport;
}

/** `reason` is a sentence with no secret in it. There is no `status` if no readable answer came. */
export interface Failed {
  kind: 'failed';
  reason: string;
  status?: number;
  error?: string;
  message?: string;
  headers?: Headers;
}

export type Answer<Reply> = { kind: 'ok'; reply: Reply } | Failed;

const errorBody = z.object({ error: z.string().optional(), message: z.string().optional() }).catch({});

/** Makes exactly one request, and never throws. */
export async function xrpc<Reply>(connection: Connection, call: Call<Reply>): Promise<Answer<Reply>> {
  const name = call.method.split('.').at(-1);
  const answer = await send(connection, call);
  if ('code' in answer || answer.text === undefined) {
    const why = 'code' in answer ? answer.code : 'its reply was cut short';
    return { kind: 'failed', reason: `Bluesky did not answer ${name} (${why}).` };
  }
  const { status, headers, text } = answer;
  const body = parseJson(text);
  if (status === 200) {
    const reply = call.reply.safeParse(body);
    if (reply.success) return { kind: 'ok', reply: reply.data };
    return { kind: 'failed', reason: `Bluesky's answer to ${name} could not be read.` };
  }
  const { error, message } = errorBody.parse(body);
  const detail = quotable([error, message].filter(Boolean).join(': '), [
    connection.token,
    call.input?.password,
  ]);
  const reason = `Bluesky answered ${name} with ${status}${detail && ` (${detail})`}.`;
  return { kind: 'failed', reason, status, error, message, headers };
}

const bodyOf = (bytes: Uint8Array | Streamed) => ('chunks' in bytes ? bytes : Buffer.from(bytes));

function send(connection: Connection, { method, query, input, file }: Call<unknown>) {
  const { service, timeout, token, transport = request } = connection;
  const url = new URL(`/xrpc/${method}`, service);
  url.search = new URLSearchParams(query).toString();
  return transport({
    url,
    method: query ? 'GET' : 'POST',
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(input && { 'content-type': 'application/json' }),
      ...(file && { 'content-type': file.mimeType }),
    },
    body: file ? bodyOf(file.bytes) : input && JSON.stringify(input),
    timeout,
  });
}
