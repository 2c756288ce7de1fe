import { createServer, request as httpRequest, type IncomingMessage, type ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { closeServer, LOOPBACK, listenOnLoopback } from './loopback.ts';

/** The last part of an XRPC method's name, such as `putRecord`, or `*` for every method. */
export type Method = string;

/** A body that is a string is sent as it is, and any other as JSON. */
export interface Reply {
  status: number;
  body?: unknown;
  headers?: Record<string, string | string[] | undefined>;
}

/** A fault strikes once unless told otherwise. `Infinity` lasts until it is cleared. */
export interface Times {
  times?: number;
}

export interface Fault {
  clear(): void;
}

export interface Stall extends Fault {
  /** Resolves when the request has been caught. */
  arrived: Promise<void>;
  /** Delivers the request, once it has been caught, and gives the PDS's answer. */
  release(): Promise<Reply>;
}

/**
 * The faults of a method take turns in the order they were added, one to a request. Callbacks given to
 * `before` are apart from that: each runs first, whatever then becomes of the request.
 */
export interface FaultProxy {
  service: string;
  /** Every request that arrived, faulted or not. */
  requests: { method: string; at: number }[];
  count(method: Method): number;
  /** The socket drops, and the PDS never hears of the request. */
  loseRequest(method: Method, options?: Times): Fault;
  /** The PDS acts, and then the socket drops. */
  loseReply(method: Method, options?: Times): Fault;
  /** The client gets `reply`, and the PDS never hears of the request. */
  answer(method: Method, reply: Reply, options?: Times): Fault;
  /** The PDS acts, but the client gets `reply`. */
  forwardThenAnswer(method: Method, reply: Reply, options?: Times): Fault;
  /** Holds one request back. Its client's socket is cut at once, or left waiting for the release. */
  stall(method: Method, options?: { client?: 'cut' | 'waiting' }): Stall;
  before(method: Method, callback: () => unknown, options?: Times): Fault;
  /** Removes every fault and callback. */
  clear(): void;
  /** Throws what a `before` callback threw, so that a failed assertion in one is not lost. */
  close(): Promise<void>;
}

interface Exchange {
  forward(): Promise<Reply>;
  reply(reply: Reply): void;
  cut(): void;
}

interface Rule {
  method: Method;
  left: number;
  act(exchange: Exchange): unknown;
}

const covers = (pattern: Method, method: string) => pattern === '*' || pattern === method;

/** Stands between a client and the PDS at `service`, and misbehaves as a network or a gateway would. */
export async function startProxy(service: string): Promise<FaultProxy> {
  const requests: FaultProxy['requests'] = [];
  const faults: Rule[] = [];
  const callbacks: Rule[] = [];
  const thrown: unknown[] = [];

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const method = request.url?.split('?')[0]?.split('.').at(-1) ?? '';
    requests.push({ method, at: Date.now() });
    const exchange = exchangeOf(service, request, await buffer(request), response);
    const applies = (rule: Rule) => rule.left > 0 && covers(rule.method, method);
    for (const callback of callbacks) {
      if (applies(callback)) await strike(callback, exchange).catch((error) => thrown.push(error));
    }
    const fault = faults.find(applies);
    if (fault) await strike(fault, exchange);
    else exchange.reply(await exchange.forward());
  }

  const server = createServer({ keepAliveTimeout: 90_000 }, (request, response) => {
    handle(request, response).catch(() => response.destroy());
  });

  return {
    service: `http://${LOOPBACK}:${await listenOnLoopback(server)}`,
    requests,
    count: (method) => requests.filter((request) => covers(method, request.method)).length,
    loseRequest: (method, options) => add(faults, method, ({ cut }) => cut(), options),
    loseReply: (method, options) => add(faults, method, ({ forward, cut }) => forward().then(cut), options),
    answer: (method, answer, options) => add(faults, method, ({ reply }) => reply(answer), options),
    forwardThenAnswer: (method, answer, options) =>
      add(faults, method, ({ forward, reply }) => forward().then(() => reply(answer)), options),
    stall: (method, { client = 'cut' } = {}) => addStall(faults, method, client),
    before: (method, callback, options) => add(callbacks, method, () => callback(), options),
    clear() {
      faults.length = 0;
      callbacks.length = 0;
    },
    async close() {
      await closeServer(server);
      if (thrown.length > 0) throw thrown.splice(0)[0];
    },
  };
}

function add(rules: Rule[], method: Method, act: Rule['act'], { times = 1 }: Times = {}): Fault {
  const rule = { method, act, left: times };
  rules.push(rule);
  return {
    clear() {
      rule.left = 0;
    },
  };
}

async function strike(rule: Rule, exchange: Exchange): Promise<void> {
  rule.left -= 1;
  await rule.act(exchange);
}

function addStall(faults: Rule[], method: Method, client: 'cut' | 'waiting'): Stall {
  let hold: (exchange: Exchange) => void;
  const held = new Promise<Exchange>((resolve) => {
    hold = resolve;
  });
  const fault = add(faults, method, (exchange) => {
    hold(exchange);
    if (client === 'cut') exchange.cut();
  });
  return {
    ...fault,
    arrived: held.then(() => undefined),
    async release() {
      const exchange = await held;
      const answer = await exchange.forward();
      exchange.reply(answer);
      return answer;
    },
  };
}

function exchangeOf(
  service: string,
  request: IncomingMessage,
  body: Buffer,
  response: ServerResponse,
): Exchange {
  return {
    async forward() {
      // Asked for uncompressed, so that the body can be handed to a test.
      const headers = { ...request.headers, 'accept-encoding': 'identity' };
      const answer = await new Promise<IncomingMessage>((resolve, reject) => {
        httpRequest(service, { method: request.method, path: request.url, headers }, resolve)
          .on('error', reject)
          .end(body);
      });
      const text = (await buffer(answer)).toString();
      const { 'content-length': _length, 'transfer-encoding': _encoding, ...kept } = answer.headers;
      const isJson = kept['content-type']?.includes('json');
      return { status: answer.statusCode ?? 502, headers: kept, body: isJson ? JSON.parse(text) : text };
    },
    reply({ status, body = '', headers }) {
      if (response.destroyed || response.headersSent) return;
      if (typeof body === 'string') response.writeHead(status, headers).end(body);
      else
        response
          .writeHead(status, { 'content-type': 'application/json', ...headers })
          .end(JSON.stringify(body));
    },
    cut: () => void response.destroy(),
  };
}
