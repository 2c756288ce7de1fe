import { once } from 'node:events';
import type { Server } from 'node:http';
import type { Socket } from 'node:net';
import { SECOND } from '../../../domain/time.ts';
import type { Runtime } from '../../../runtime/runtime.ts';
import { SCOPES } from '../../../store/rows/tokens.ts';
import { httpServer } from '../../web/serve.ts';
import { Session } from '../session.ts';
import type { Handover } from './console-relay.ts';
import { stopSignal } from './lasting.ts';

const LOOK_AGAIN = 200;

/** For a write that is under way. To cut one short is safe, but its caller would have to send it again. */
const TIME_TO_FINISH = 3 * SECOND;

/** Answers the connections that an engine hands over, until that engine has gone, however it went. */
export async function answerForEngine({ terminal, dir }: Session): Promise<void> {
  // The engine outlives a mistake in the settings, and its Pause button must too.
  const session = new Session(terminal, { dir, urgent: true });
  const runtime = () => leavingSlotsToEngine(session.runtime);
  const sockets = new Set<Socket>();
  let server: Server | undefined;

  process.on('message', ({ token }: Handover, handle) => {
    // A connection that its client dropped on the way comes with no handle.
    if (!handle) return;
    const socket = handle as Socket;
    server ??= httpServer({ runtime, signIn: { token, scopes: SCOPES } });
    sockets.add(socket.on('close', () => sockets.delete(socket)));
    server.emit('connection', socket);
  });

  // The callback takes the error of an engine that has already gone.
  process.send?.('ready', () => {});

  if (process.connected) await Promise.race([once(process, 'disconnect'), once(stopSignal(), 'abort')]);
  if (process.connected) process.disconnect?.();
  for (const socket of sockets) socket.destroy();
  setTimeout(() => process.exit(), TIME_TO_FINISH).unref();
}

/** To run a slot is to hold its channel's lease, and a slow request would then keep the engine from the channel. */
const leavingSlotsToEngine = (runtime: Runtime): Runtime => ({
  ...runtime,
  async attend(slotId) {
    const { clock, timers } = runtime;
    // This does nothing to an execution that is under way, and replaces one that has died.
    await timers.set({ name: slotId, slotId, at: clock.now() });
    await clock.sleepUntil(clock.now() + LOOK_AGAIN);
  },
});
