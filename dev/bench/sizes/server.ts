import { createInterface } from 'node:readline';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { methodOf } from '../../../src/faces/web/input.ts';
import { offersOf } from '../../../src/operations/offers.ts';
import { BUILT } from '../command.ts';
import type { Stock } from './stocks.ts';

/** The built command as a server, in a process of its own. `call` throws if a request is refused. */
export interface Server {
  offers(name: string): boolean;
  call(name: string, input: Record<string, unknown>): Promise<unknown>;
  close(): unknown;
}

/** Gives the address that signs a browser in. */
export async function startConsole({ slotline }: Stock) {
  const running = slotline('console', '--port', '0');
  let address = '';
  for await (const line of running.child.stdout ? createInterface({ input: running.child.stdout }) : []) {
    address = /^Console: (.*)/.exec(line)?.[1] ?? '';
    if (address) break;
  }
  function close() {
    running.child.stdout?.resume();
    running.child.kill();
    return running;
  }
  return { address, close };
}

export async function httpServer(stock: Stock): Promise<Server> {
  const { address, close } = await startConsole(stock);
  const { origin, hash } = new URL(address);
  const headers = {
    authorization: `Bearer ${hash.replace(/^.*[#=]/, '')}`,
    'content-type': 'application/json',
  };
  const offers = new Map(offersOf('http').map((offer) => [offer.name, methodOf(offer)]));
  return {
    offers: (name) => offers.has(name),
    async call(name, input) {
      const query = new URLSearchParams(
        Object.entries(input).map(([key, value]): [string, string] => [key, String(value)]),
      );
      const response = await (offers.get(name) === 'get'
        ? fetch(`${origin}/api/${name}?${query}`, { headers })
        : fetch(`${origin}/api/${name}`, { method: 'POST', headers, body: JSON.stringify(input) }));
      const text = await response.text();
      if (!response.ok) throw new Error(`${name} was refused: ${text}`);
    },
    close,
  };
}

export async function mcpServer({ slotline: { cwd } }: Stock): Promise<Server> {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BUILT, 'mcp'], cwd, stderr: 'ignore' }),
  );
  const tools = new Set((await client.listTools()).tools.map(({ name }) => name));
  const toolFor = (name: string) => (tools.has(name) ? name : name.replace('-', '_'));
  return {
    offers: (name) => tools.has(toolFor(name)),
    async call(name, input) {
      const { isError, content } = await client.callTool({ name: toolFor(name), arguments: input });
      if (isError) throw new Error(`${name} was refused: ${JSON.stringify(content)}`);
    },
    close: () => client.close(),
  };
}
