import {
  CLIENT_INFO_META_KEY,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type Transport,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';
import { Failure, messageOf } from '../../domain/errors.ts';
import { withAdvice } from '../../hosts/aws/admin/advice.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { BRIEFS } from './briefs.ts';
import { INSTRUCTIONS } from './instructions.ts';
import { answered, refused } from './results.ts';
import { TOOLS, toolOf } from './tools.ts';

export interface McpOptions {
  runtime: () => Runtime | Promise<Runtime>;
  version: string;
  /** Makes every write a dry run. */
  dryRun?: boolean;
}

/**
 * Serves one connection, in whichever revision of MCP its client opens with. The 2026 revision has no sessions of
 * its own, so the connection is the caller session in both.
 */
export function serveConnection(transport: Transport, options: McpOptions): void {
  const session = `mcp-${crypto.randomUUID()}`;
  serveStdio(() => createServer(session, options), { transport });
}

const clientSchema = z.object({ [CLIENT_INFO_META_KEY]: z.object({ name: z.string() }) });

/**
 * It is the SDK's plain server because the other checks arguments itself, and would answer with its own first
 * complaint in place of the operation's whole list.
 */
function createServer(session: string, { runtime, version, dryRun }: McpOptions): Server {
  const server = new Server(
    { name: 'slotline', version },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );

  server.setRequestHandler('tools/list', () => ({ tools: [...TOOLS.values()].map(toolOf) }));

  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const offer = TOOLS.get(params.name);
    if (!offer) {
      const names = [...TOOLS.keys()].join(', ');
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `The tools are: ${names}.`);
    }
    const brief = BRIEFS[offer.name];
    const input = {
      ...brief?.defaults,
      ...params.arguments,
      ...('session' in offer.input && { session }),
      ...(dryRun && offer.scope !== 'read' && { dryRun }),
    };
    // A 2026 client names itself in each request, and an older one when it connects.
    const client =
      clientSchema.safeParse(mcpReq.envelope).data?.[CLIENT_INFO_META_KEY] ?? server.getClientVersion();
    const actor = `agent ${client?.name.slice(0, 60) ?? 'over MCP'}`;
    try {
      const own: Runtime = { ...(await runtime()), actor, face: 'mcp' };
      const answer = await offer.run(own, input);
      return answered(brief?.shorten(answer, input, own.settings) ?? answer, offer);
    } catch (error) {
      return refused(error instanceof Failure ? withAdvice(error) : new Failure('outside', messageOf(error)));
    }
  });
  return server;
}
