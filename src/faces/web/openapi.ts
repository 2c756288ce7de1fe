import * as z from 'zod';
import { CATALOG } from '../../operations/remote/catalog.ts';
import { jsonSchemaOf, type Offer } from '../../operations/remote/offer.ts';
import { answerSchemaOf, refusalSchema, storedImageSchema } from './answers.ts';
import { methodOf } from './input.ts';

const json = (schema: z.ZodType) => ({ 'application/json': { schema: jsonSchemaOf(schema) } });

const IMAGE = { 'image/*': {} };
const REFUSED = { $ref: '#/components/responses/Refusal' };

const responses = (content: object) => ({ 200: { description: 'Done.', content }, default: REFUSED });

const IDEMPOTENCY_KEY = {
  name: 'Idempotency-Key',
  in: 'header',
  description:
    'For 24 hours, a repeat of the request with this key gets the first answer and writes nothing.',
  schema: { type: 'string' },
};

export function openApiDocument() {
  const paths = Object.entries(CATALOG).map(([name, offer]) => [
    `/api/${name}`,
    { [methodOf(offer)]: describe(name, offer) },
  ]);
  return {
    openapi: '3.1.0',
    info: {
      title: 'Slotline',
      version: '1',
      description:
        'Keeps the stock from which publishing slots are filled. Times in answers are RFC 3339, in UTC.',
    },
    paths: { ...Object.fromEntries(paths), ...imagePaths() },
    security: [{ token: [] }],
    components: {
      securitySchemes: {
        token: { type: 'http', scheme: 'bearer', description: 'From `slotline token create`.' },
      },
      responses: { Refusal: { description: 'Every problem at once.', content: json(refusalSchema) } },
    },
  };
}

function describe(name: string, offer: Offer) {
  const { description, scope, schema } = offer;
  const common = {
    operationId: name,
    description,
    security: [{ token: [scope] }],
    responses: responses(json(answerSchemaOf(name, offer))),
  };
  if (methodOf(offer) === 'post') {
    const parameters = scope === 'read' ? [] : [IDEMPOTENCY_KEY];
    return { ...common, parameters, requestBody: { required: true, content: json(schema) } };
  }
  const { properties = {}, required = [] } = jsonSchemaOf(schema);
  const parameters = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: required.includes(name),
    schema,
  }));
  return { ...common, parameters };
}

const imagePaths = () => ({
  '/api/images': {
    post: {
      operationId: 'upload-image',
      description: 'Stores an image, for a row to name as {"hash", "alt"}.',
      security: [{ token: ['write'] }],
      requestBody: { required: true, content: IMAGE },
      responses: responses(json(storedImageSchema.extend({ ok: z.literal(true) }))),
    },
  },
  '/api/images/{hash}': {
    get: {
      operationId: 'image',
      description: 'A stored image. An item lists its own in "storedImages".',
      security: [{ token: ['read'] }],
      parameters: [{ name: 'hash', in: 'path', required: true, schema: { type: 'string' } }],
      responses: responses(IMAGE),
    },
  },
});
