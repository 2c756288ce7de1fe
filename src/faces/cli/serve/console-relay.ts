import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { newSecret } from '../../../operations/tokens.ts';
import type { Served } from '../../web/serve.ts';
import type { Session } from '../session.ts';

/** Tells `slotline console` that an engine has started it, and will hand it its connections. */
export const BESIDE_ENGINE = 'SLOTLINE_BESIDE_ENGINE';

/** What comes with each connection. Other users can read a command line, and not this. */
export interface Handover {
  token: string;
}

// The built command is one flat folder.
const MAIN = new URL(import.meta.url.endsWith('.ts') ? '../main.ts' : 'main.js', import.meta.url);

/**
 * Holds the console's port for an engine, and passes each connection, unread, to a process that answers it. Planning
 * a long queue takes a second or more, which the engine's thread cannot spare. That process is started by the first
 * connection, so an unused console costs nothing, and one that has died is replaced under the same address.
 */
export async function relayConsole(session: Session, port: number): Promise<Served> {
  const handover: Handover = { token: newSecret() };
  const inTransit = new Set<Socket>();
  let child: ChildProcess | undefined;
  let ready: Promise<unknown> | undefined;

  function start(): ChildProcess {
    // With --json it does not repeat the warnings that this process gave as it started.
    const started = fork(MAIN, ['console', '--json', '--dir', session.dir], {
      env: { ...session.terminal.env, [BESIDE_ENGINE]: '1' },
      execArgv: [],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    // A connection that arrived before it was listening would have nobody to hear its errors, and end the process.
    ready = new Promise((resolve) => started.once('message', resolve));
    const ended = (cause: unknown) => {
      if (child !== started) return;
      child = undefined;
      for (const socket of inTransit) socket.destroy();
      inTransit.clear();
      if (cause) report(cause);
    };
    return started.on('error', ended).on('exit', (code, signal) => {
      // Ctrl-C reaches both processes.
      const wasStopped = code === 0 || signal === 'SIGINT' || signal === 'SIGTERM';
      ended(wasStopped ? undefined : `Its process ended with ${signal ?? `code ${code}`}.`);
    });
  }

  const report = (cause: unknown) =>
    session.observer.error('The console failed, and the next request starts it again.', cause);

  const server = createServer({ pauseOnConnect: true }, async (socket) => {
    inTransit.add(socket.on('error', () => {}));
    try {
      child ??= start();
      const receiver = child;
      await ready;
      receiver.send(handover, socket, (error) => {
        inTransit.delete(socket);
        if (error) socket.destroy();
      });
    } catch (error) {
      // A machine that is short of memory refuses a new process, and the slots must go on.
      socket.destroy();
      report(error);
    }
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  server.on('error', report);

  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    signInUrl: `${url}/#token=${handover.token}`,
    async close() {
      server.close();
      if (child?.kill()) await once(child, 'exit');
    },
  };
}
