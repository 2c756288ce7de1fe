import type * as z from 'zod';
import { jsonSchemaOf } from '../../../operations/operation.ts';
import { type Flags, kebabCase, type Value } from './usage.ts';

type Field = z.core.JSONSchema.JSONSchema;

/** These are read wherever they stand, so a field of the same name would never get its value. */
const GLOBAL_FLAGS = ['dir', 'json', 'aws', 'stack', 'version', 'help'];

/** What the help calls a text, where there is a better word. */
const PLACEHOLDERS: Record<string, string> = {
  at: 'time',
  plannedFor: 'time',
  since: 'when',
  until: 'when',
  id: 'id',
  before: 'id',
  after: 'id',
  session: 'id',
  channel: 'name',
};

/** An empty one of these is as good as none. Any other empty text is most likely an unset shell variable. */
const MAY_BE_EMPTY = ['reason', 'uri', 'search'];

/** A flag for each field: `minCycles` is `--min-cycles <n>`. */
export function flagsOf(fields: z.ZodRawShape): Flags {
  const { properties = {} } = jsonSchemaOf(fields);
  return Object.fromEntries(Object.entries(properties).map(([name, field]) => flagOf(name, field as Field)));
}

function flagOf(name: string, field: Field): [string, Flags[string]] {
  if (GLOBAL_FLAGS.includes(name)) throw new Error(`The field "${name}" needs another name as a flag`);
  if (field.type === 'boolean') return [`--${field.default ? 'no-' : ''}${kebabCase(name)}`, helpOf(field)];
  const [placeholder, value] = howRead(field);
  const typed = `${name === 'channel' ? '-c, ' : ''}--${kebabCase(name)} <${PLACEHOLDERS[name] ?? placeholder}>`;
  return [
    typed,
    MAY_BE_EMPTY.includes(name) ? helpOf(field) : [helpOf(field), name === 'channel' ? 'joined' : value],
  ];
}

function howRead(field: Field): [placeholder: string, Value] {
  const choices = choicesOf(field);
  if (field.type === 'array') return choices ? ['a,b', { someOf: choices }] : ['text', 'repeated'];
  if (field.type === 'number' || field.type === 'integer') return ['n', 'number'];
  if (field.type === 'object') return ['json', 'object'];
  return choices ? ['choice', { oneOf: choices }] : ['text', 'text'];
}

const choicesOf = (field: Field): string[] | undefined => ((field.items ?? field) as Field).enum?.map(String);

/** "Only these." becomes "only these: queued, held". */
function helpOf(field: Field): string {
  const said = (field.description ?? '').replace(/^./, (letter) => letter.toLowerCase()).replace(/\.$/, '');
  const help = [said, choicesOf(field)?.join(', ')].filter(Boolean).join(': ');
  return field.default && field.type !== 'boolean' ? `${help} (default: ${field.default})` : help;
}
