import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { onTestFinished } from 'vitest';
import { serveConnection } from '../../src/faces/mcp/server.ts';

export const REVISIONS = ['2025-11-25', '2026-07-28'];

/** The SDK's client, connected to a world. `call` gives an answer's JSON, and in `said` its text. */
export async function connect(world, { revision = REVISIONS[0], ...options } = {}) {
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  serveConnection(theirs, { runtime: () => world.runtime, version: '1', ...options });
  const mode = revision === REVISIONS[0] ? 'legacy' : { pin: revision };
  const client = new Client({ name: 'stocker', version: '1' }, { versionNegotiation: { mode } });
  await client.connect(ours);
  onTestFinished(() => client.close());
  async function call(name, input = {}) {
    const { content, structuredContent, isError } = await client.callTool({ name, arguments: input });
    const said = content[0].text;
    return { ...(isError ? structuredContent : JSON.parse(said)), isError, said };
  }
  return { client, call };
}
