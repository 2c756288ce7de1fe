/** How a flag's value is read. With none, it is taken as it is. */
export type Value =
  | 'text'
  | 'number'
  | 'port'
  | 'object'
  | 'repeated'
  | 'joined'
  | { oneOf: readonly string[] }
  | { someOf: readonly string[] };

/** Flags as they are typed, such as `--days <n>`, each with its help. */
export type Flags = Record<string, string | [help: string, value: Value]>;

/** How a command is typed, and its help. It is plain data, so that the build can work it out ahead. */
export interface Usage {
  /** Two words make a subcommand. */
  name: string;
  alias?: string;
  /** As in `<id> [text]`. */
  args?: string;
  flags?: Flags;
  summary: string;
  group: string;
  examples: string[];
}

export const kebabCase = (field: string): string =>
  field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** The fields that arguments fill: `<id> [new-text]` fills `id` and `newText`. */
export const argumentsIn = (args = ''): string[] =>
  args.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()).match(/\w+/g) ?? [];
