import { randomUUID } from 'node:crypto';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
  type Tool,
  ToolSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { Failure, messageOf } from '../../domain/errors.ts';
import { withAdvice } from '../../hosts/aws/admin/advice.ts';
import { type Offer, offersOf } from '../../operations/offers.ts';
import { jsonSchemaOf } from '../../operations/operation.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { INSTRUCTIONS } from './instructions.ts';
import { answered, refused } from './results.ts';

export interface McpOptions {
  runtime: () => Runtime | Promise<Runtime>;
  version: string;
  /** Makes every write a dry run. */
  dryRun?: boolean;
}

/** An agent must not approve its own work, whatever a definition comes to say. */
const TOOLS = new Map(
  offersOf('mcp')
    .filter(({ scope }) => scope !== 'approve')
    .map((offer) => [offer.name, offer]),
);

/**
 * A server for one connection, which is one caller session. It is the SDK's plain server because the other
 * checks arguments itself, and would answer with its own first complaint in place of the operation's whole list.
 */
export function createMcpServer({ runtime, version, dryRun }: McpOptions): Server {
  const session = `mcp-${randomUUID()}`;
  const server = new Server(
    { name: 'slotline', version },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );

  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: [...TOOLS.values()].map(toolOf),
  }));

  server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
    const offer = TOOLS.get(params.name);
    if (!offer)
      throw new McpError(ErrorCode.InvalidParams, `The tools are: ${[...TOOLS.keys()].join(', ')}.`);
    const input = {
      ...params.arguments,
      ...('session' in offer.input && { session }),
      ...(dryRun && offer.scope !== 'read' && { dryRun }),
    };
    const actor = `agent ${server.getClientVersion()?.name.slice(0, 60) ?? 'over MCP'}`;
    try {
      return answered(await offer.run({ ...(await runtime()), actor, face: 'mcp' }, input), offer);
    } catch (error) {
      return refused(error instanceof Failure ? withAdvice(error) : new Failure('outside', messageOf(error)));
    }
  });
  return server;
}

function toolOf({ name, description, scope, input }: Offer): Tool {
  const { session: _, ...shape } = input;
  return ToolSchema.parse({
    name,
    description,
    inputSchema: withoutRepeats(jsonSchemaOf(shape)),
    annotations: { readOnlyHint: scope === 'read' },
  });
}

/** A thread's posts have the first post's fields. A model pays for every character, so each is described once. */
function withoutRepeats(schema: object): unknown {
  const said = new Set<string>();
  return JSON.parse(JSON.stringify(schema), (key, value: unknown) => {
    if (key !== 'description' || typeof value !== 'string') return value;
    if (said.has(value)) return undefined;
    said.add(value);
    return value;
  });
}
