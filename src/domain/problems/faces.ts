/** Who reads a sentence. `aws` is the command line, talking to a deployed stack. */
export type Face = 'cli' | 'aws' | 'http' | 'mcp' | 'console';

/** One piece of advice for each kind of reader. An empty one means that this reader can do nothing about it. */
export interface Wordings {
  cli: string;
  /** For HTTP, and for MCP unless it has its own. */
  api: string;
  /** For advice that needs an operation which agents are not given. */
  mcp?: string;
  console: string;
}

export interface Speaker {
  /** The item, slot or channel that the advice is about. */
  id: string;
  /** Names a command, an endpoint or a tool, as the reader would call it. */
  call(operation: string): string;
}

export type Advice = (speaker: Speaker) => Wordings;

const CALLS: Record<Face, (operation: string) => string> = {
  cli: (command) => `\`slotline ${command}\``,
  aws: (command) => `\`slotline ${command} --aws\``,
  http: (endpoint) => `\`/api/${endpoint}\``,
  mcp: (tool) => `the \`${tool}\` tool`,
  console: (operation) => operation,
};

export function adviceFor(face: Face, advice: Advice, id = ''): string {
  const { cli, api, mcp = api, console } = advice({ id, call: CALLS[face] });
  return { cli, aws: cli, http: api, mcp, console }[face];
}
