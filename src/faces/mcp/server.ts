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
import * as z from 'zod';
import { Failure, messageOf } from '../../domain/errors.ts';
import { withAdvice } from '../../hosts/aws/admin/advice.ts';
import { CATALOG } from '../../operations/remote/catalog.ts';
import { jsonSchemaOf, type Offer } from '../../operations/remote/offer.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { INSTRUCTIONS } from './instructions.ts';
import { answered, refused } from './results.ts';

export interface McpOptions {
  runtime: () => Runtime | Promise<Runtime>;
  version: string;
  /** Makes every write a dry run. */
  dryRun?: boolean;
}

/** An agent must not approve its own work, whatever the catalogue comes to say. */
const TOOLS = new Map(
  Object.entries(CATALOG).filter(([, { httpOnly, scope }]) => !httpOnly && scope !== 'approve'),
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
    tools: [...TOOLS].map(([name, offer]) => toolOf(name, offer)),
  }));

  server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
    const offer = TOOLS.get(params.name);
    if (!offer)
      throw new McpError(ErrorCode.InvalidParams, `The tools are: ${[...TOOLS.keys()].join(', ')}.`);
    const input = {
      ...params.arguments,
      ...('session' in offer.schema.shape && { session }),
      ...(dryRun && offer.scope !== 'read' && { dryRun }),
    };
    const actor = `agent ${server.getClientVersion()?.name.slice(0, 60) ?? 'over MCP'}`;
    try {
      return answered(await offer.run({ ...(await runtime()), actor }, input), offer);
    } catch (error) {
      return refused(error instanceof Failure ? withAdvice(error) : new Failure('outside', messageOf(error)));
    }
  });
  return server;
}

function toolOf(name: string, { description, scope, schema }: Offer): Tool {
  const { session: _, ...shape } = schema.shape;
  return ToolSchema.parse({
    name,
    description,
    inputSchema: jsonSchemaOf(z.strictObject(shape)),
    annotations: { readOnlyHint: scope === 'read' },
  });
}
