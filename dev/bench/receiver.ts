import { createServer } from 'node:http';
import type { Instant } from '../../src/domain/time.ts';
import { closeServer, LOOPBACK, listenOnLoopback } from '../sandbox/loopback.ts';

export interface Arrival {
  at: Instant;
  body: string;
}

const WARM_UP = 3000;

/** A webhook that answers 204 at once, and notes when each request had arrived whole. */
export async function startReceiver() {
  let hear = (_: Arrival) => {};
  const server = createServer((request, response) => {
    let body = '';
    request.setEncoding('utf8').on('data', (chunk) => {
      body += chunk;
    });
    request.on('end', () => {
      hear({ at: Date.now(), body });
      response.writeHead(204).end();
    });
  });
  const url = `http://${LOOPBACK}:${await listenOnLoopback(server)}/hook`;
  // So that whoever sends first does not pay for compiling this code.
  for (let n = 0; n < WARM_UP; n++) await fetch(url, { method: 'POST', body: '{}' });

  return {
    url,
    /** Collects the arrivals from now on, and calls `onLast` at that of number `count`. */
    collect(count: number, onLast: () => void): Arrival[] {
      const arrivals: Arrival[] = [];
      hear = (arrival) => {
        if (arrivals.push(arrival) === count) onLast();
      };
      return arrivals;
    },
    close: () => closeServer(server),
  };
}

export type Receiver = Awaited<ReturnType<typeof startReceiver>>;
