import { once } from 'node:events';
import { PassThrough, Readable, Writable } from 'node:stream';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { serveConnection } from '../../mcp/server.ts';
import type { Outcome } from '../define.ts';
import type { Session } from '../session.ts';
import type { Output } from '../terminal.ts';
import { version } from '../version.ts';
import { currentRuntime } from './lasting.ts';

export async function serveMcp(session: Session, client: Output, { dryRun = false }): Promise<Outcome> {
  // Settings that do not load should stop the command, and not its first call.
  await currentRuntime(session);
  const input = Readable.from(session.terminal.stdin ?? [], { objectMode: false });
  const output = new Writable({
    write(message: Buffer, _, done) {
      client.write(message.toString());
      done();
    },
  });
  const ended = once(input, 'end');
  // The transport would drop the calls under way when its input ends. They are answered before the process does.
  const endless = input.pipe(new PassThrough(), { end: false });
  serveConnection(new StdioServerTransport(endless, output), {
    runtime: () => currentRuntime(session),
    version: version(),
    dryRun,
  });
  if (session.terminal.stdin?.isTTY) {
    session.log.write('Waiting for an MCP client on standard input. Ctrl-D stops.\n');
  }
  await ended;
  return { json: {}, text: () => 'The client has gone.' };
}
