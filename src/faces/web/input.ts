import type { Context, HonoRequest } from 'hono';
import * as z from 'zod';
import { messageOf } from '../../domain/errors.ts';
import type { Offer } from '../../operations/offers.ts';
import { type Fields, jsonSchemaOf } from '../../operations/operation.ts';
import { readBytes } from './body.ts';
import { Refusal } from './refusal.ts';

const MAX_JSON_BYTES = 5_000_000;
/** Far more than any input needs, and far less than would overflow the stack of code that walks it. */
const MAX_DEPTH = 64;

/** A read is a GET, unless its input is too rich for a query string: an object, or a list of free texts. */
export function methodOf({ scope, input }: Offer): 'get' | 'post' {
  return scope === 'read' && Object.values(input).every(fitsQuery) ? 'get' : 'post';
}

function fitsQuery(field: z.core.$ZodType | undefined): boolean {
  if (field instanceof z.ZodOptional || field instanceof z.ZodDefault) return fitsQuery(field.unwrap());
  if (field instanceof z.ZodArray) return field.element instanceof z.ZodEnum;
  return [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodEnum].some((kind) => field instanceof kind);
}

/** A query string holds only text, so each value is read as the type that the schema wants. */
export function readQuery(request: HonoRequest, { input }: Pick<Offer, 'input'>): Fields {
  const { properties = {} } = jsonSchemaOf(input);
  const entries = Object.entries(request.queries()).map(([name, values]) => {
    const property = properties[name];
    const type = typeof property === 'object' ? property.type : undefined;
    // A free text may hold a comma of its own.
    if (type === 'array')
      return [name, fitsQuery(input[name]) ? values.flatMap((value) => value.split(',')) : values];
    const [value = '', ...more] = values;
    if (more.length > 0) throw new Refusal(400, `${name}: give it once.`);
    if (type === 'boolean' && (value === 'true' || value === 'false')) return [name, value === 'true'];
    const isNumber = (type === 'number' || type === 'integer') && /^-?\d+(\.\d+)?$/.test(value);
    return [name, isNumber ? Number(value) : value];
  });
  return Object.fromEntries(entries);
}

export async function readBody(c: Context): Promise<Fields> {
  // Were `?dryRun=true` passed over, what was meant as a rehearsal would be done.
  if (Object.keys(c.req.query()).length > 0) {
    throw new Refusal(400, 'A POST takes its input as a JSON body, and no query string.');
  }
  const body = parseJson(await readBytes(c, MAX_JSON_BYTES, 'Send the rows in parts.'));
  if (isDeeperThan(MAX_DEPTH, body)) throw new Refusal(400, `The body is nested over ${MAX_DEPTH} deep.`);
  if (typeof body === 'object' && body !== null && !Array.isArray(body)) return body as Fields;
  throw new Refusal(400, 'The body must be a JSON object.');
}

const isDeeperThan = (depth: number, value: unknown): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (depth === 0 || Object.values(value).some((part) => isDeeperThan(depth - 1, part)));

function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes) || '{}');
  } catch (error) {
    throw new Refusal(400, `The body is not JSON in UTF-8: ${messageOf(error)}.`);
  }
}
