import { createServer, type IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { parseJson } from '../../../src/net/reply.ts';
import { closeServer, LOOPBACK, listenOnLoopback } from '../loopback.ts';
import { MODES, type ModeName } from './modes.ts';
import { begin } from './routes.ts';
import { type Call, State } from './state.ts';

async function callOf(message: IncomingMessage, origin: string): Promise<Call> {
  const { method = '', url = '', headers } = message;
  const body = await buffer(message);
  const type = headers['content-type'] ?? '';
  const content = type.startsWith('multipart/')
    ? { form: await new Response(body, { headers: { 'content-type': type } }).formData() }
    : { json: parseJson(body.toString()) };
  return { method, url: new URL(url, origin), headers, ...content };
}

/** A stand-in for a Mastodon server, on loopback. It is a model of the source, and proves nothing of a real one. */
export async function startMastodon(mode: ModeName, now = () => Date.now()) {
  const state = new State(MODES[mode], now);
  const server = createServer(async (message, response) => {
    const call = await callOf(message, state.origin);
    const [status, body] = begin(state, call)();
    if (state.losesReplyTo && Object(call.json).status === state.losesReplyTo) response.destroy();
    else response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  state.origin = `http://${LOOPBACK}:${await listenOnLoopback(server)}`;
  return { state, close: () => closeServer(server) };
}
