import type { Define } from '../define.ts';
import { PORT_OPTION } from '../serve/port.ts';
import type { Output } from '../terminal.ts';

export const SERVING = { group: 'Console and agents', writes: true } as const;

export function consoleCommands(define: Define): void {
  define('console', {
    ...SERVING,
    summary: 'Serve the console and the HTTP API, with no engine',
    options: PORT_OPTION,
    examples: ['console --aws', 'console --port 8080'],
    run: async (session, options) => (await import('../serve/console.ts')).serveConsole(session, options),
  });
}

export function mcpCommands(define: Define, client: Output): void {
  define('mcp', {
    ...SERVING,
    summary: 'Serve an agent over MCP, on standard input and output',
    examples: ['mcp -C ~/posts', 'mcp --aws'],
    run: async (session, options) => (await import('../serve/mcp.ts')).serveMcp(session, client, options),
  });
}
