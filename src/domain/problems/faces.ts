import { type FieldName, labelOf } from './fields.ts';

/**
 * Who reads a sentence. `aws` is the command line, talking to a deployed stack. `upload` is the console, talking of a
 * file, whose fields have their own names and not those of its form.
 */
export type Face = 'cli' | 'aws' | 'http' | 'mcp' | 'console' | 'upload';

/** One piece of advice for each kind of reader. An empty one means that this reader has no use for it. */
export interface Wordings {
  cli: string;
  /** For HTTP and MCP, if the command line's has a flag or an argument. */
  api?: string;
  /** For MCP, if it needs an operation that agents are not given. */
  mcp?: string;
  console: string;
  /** For a file in the console, if the console's speaks of its form. */
  upload?: string;
}

export type Advice = (speaker: {
  /** The item, slot or channel that the advice is about. */
  id: string;
  /** Names a command, an endpoint or a tool, as the reader would call it. */
  call(operation: string): string;
  /** Names a field, as the reader knows it. */
  name(field: FieldName): string;
}) => Wordings;

const CALLS: Record<Face, (operation: string) => string> = {
  cli: (command) => `\`slotline ${command}\``,
  aws: (command) => `\`slotline ${command} --aws\``,
  http: (endpoint) => `\`/api/${endpoint}\``,
  mcp: (tool) => `\`${tool}\``,
  console: (operation) => operation,
  upload: (operation) => operation,
};

export const fieldFor = (face: Face, path: string): string =>
  face === 'console' ? labelOf(path) : `"${path}"`;

export function adviceFor(face: Face, advice: Advice, id = ''): string {
  const wordings = advice({ id, call: CALLS[face], name: (field) => fieldFor(face, field) });
  const { cli, api = cli, mcp = api, console, upload = console } = wordings;
  return { cli, aws: cli, http: api, mcp, console, upload }[face];
}
