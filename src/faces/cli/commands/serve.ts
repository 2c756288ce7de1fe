import { defineCommand } from '../define.ts';
import { PORT_FLAG } from '../serve/port.ts';

export const SERVING = 'Console and agents';

export const SERVE = [
  defineCommand({
    name: 'console',
    summary: 'Serve the console and the HTTP API, with no engine',
    group: SERVING,
    writes: true,
    flags: PORT_FLAG,
    examples: ['console --aws', 'console --port 8080'],
    run: async (session, given) => (await import('../serve/console.ts')).serveConsole(session, given),
  }),
  defineCommand({
    name: 'mcp',
    summary: 'Serve an agent over MCP, on standard input and output',
    group: SERVING,
    writes: true,
    speaksProtocol: true,
    examples: ['mcp -C ~/posts', 'mcp --aws'],
    run: async (session, given, { stdout }) =>
      (await import('../serve/mcp.ts')).serveMcp(session, stdout, given),
  }),
];
