import { once } from 'node:events';
import { serve } from '../../web/serve.ts';
import type { Outcome } from '../define.ts';
import type { Session } from '../session.ts';
import { answerForEngine } from './console-process.ts';
import { BESIDE_ENGINE } from './console-relay.ts';
import { currentRuntime, stopSignal } from './lasting.ts';
import { onPort } from './port.ts';

const STOPPED: Outcome = { json: {}, text: () => 'Stopped.' };

export async function serveConsole(
  session: Session,
  { port, dryRun }: { port?: number; dryRun?: boolean },
): Promise<Outcome> {
  if (session.terminal.env[BESIDE_ENGINE]) {
    await answerForEngine(session);
    return STOPPED;
  }
  // Settings that do not load should stop the command, and not its first request.
  await currentRuntime(session);
  const served = await onPort(port, (port) =>
    serve({ runtime: () => currentRuntime(session), port, scopes: dryRun ? ['read'] : undefined }),
  );
  const stopped = once(stopSignal(), 'abort');
  const note = session.aws ? '' : ' It fills no slots: `slotline run` does.';
  session.log.write(`Serving the console. Ctrl-C stops.${note}\nConsole: ${served.signInUrl}\n`);
  await stopped;
  await served.close();
  return STOPPED;
}
