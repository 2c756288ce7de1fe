import type { Tool } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { type Offer, offersOf } from '../../operations/offers.ts';
import { type Fields, jsonSchemaOf } from '../../operations/operation.ts';
import { BRIEFS } from './briefs.ts';

// A model pays for every character of the tool list, in every conversation.

/** An agent must not approve its own work, whatever a definition comes to say. */
export const TOOLS = new Map(
  offersOf('mcp')
    .filter(({ scope }) => scope !== 'approve')
    .map((offer) => [offer.name, offer]),
);

/** The tool whose schema spells out a row. */
const HOME_OF_THE_ROW = 'add';

const anyRow = z.looseObject({});

const AS_IN_ADD: Record<string, z.ZodType> = {
  row: anyRow.describe(`A row, as in ${HOME_OF_THE_ROW}.`),
  rows: z.array(anyRow).describe(`Rows, as in ${HOME_OF_THE_ROW}.`),
  fields: anyRow.describe(
    `The fields to change, as in a row of ${HOME_OF_THE_ROW}. Those left out stay, and a null removes one.`,
  ),
};

export function toolOf({ name, description, scope, input, documented = {} }: Offer): Tool {
  const { session: _, ...shape }: Record<string, z.core.$ZodType> = input;
  for (const [field, own] of Object.entries(name === HOME_OF_THE_ROW ? {} : documented)) {
    const brief = AS_IN_ADD[field];
    if (brief) shape[field] = own instanceof z.ZodOptional ? brief.optional() : brief;
  }
  const { properties = {}, required } = jsonSchemaOf(shape);
  for (const [field, value] of Object.entries(BRIEFS[name]?.defaults ?? {}))
    Object.assign(properties[field] ?? {}, { default: value });
  return {
    name,
    description: BRIEFS[name]?.description ?? description,
    inputSchema: compact({ type: 'object', properties, required }),
    annotations: { readOnlyHint: scope === 'read' },
  };
}

/** The instructions explain these once, for every tool. */
const EXPLAINED = ['dryRun', 'force', 'offset'];

/** A refusal names any of these that is overstepped. */
const UNSAID = [
  'additionalProperties',
  'minLength',
  'maxLength',
  'minimum',
  'exclusiveMinimum',
  'minItems',
  'maxItems',
  'maximum',
];

/** A thread's posts have the first's fields, so these are spelt out only there. */
const SPELT_OUT_ONCE = ['images', 'video'];

/** Leaves out what a model would assume or cannot use, and says each thing once. */
function compact(schema: Fields): Tool['inputSchema'] {
  const said = new Set<string>();
  return JSON.parse(JSON.stringify(schema), (key, value) => {
    if (UNSAID.includes(key) || (key === 'default' && !value)) return undefined;
    if (key === 'properties' && Object.keys(value).length === 0) return undefined;
    if (EXPLAINED.includes(key)) return { type: value.type };
    // Only the command line reads files.
    if (key === 'path') return undefined;
    if (SPELT_OUT_ONCE.includes(key)) {
      if (said.has(key)) return { type: value.type };
      said.add(key);
    }
    if (key !== 'description' || typeof value !== 'string') return value;
    if (said.has(value)) return undefined;
    said.add(value);
    return value;
  });
}
