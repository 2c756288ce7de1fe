import * as z from 'zod';
import { type Offer, offersOf } from '../../operations/offers.ts';
import { jsonSchemaOf } from '../../operations/operation.ts';
import { upload, uploadOptions } from '../../operations/stock-files/upload.ts';
import { problemsSchema, storedImageSchema } from '../../operations/views.ts';
import { SCOPES } from '../../store/rows/tokens.ts';
import { methodOf } from './input.ts';

const json = (schema: object) => ({ 'application/json': { schema } });

const answer = (ok: boolean, shape: z.ZodRawShape) =>
  json(jsonSchemaOf({ ok: z.literal(ok), ...shape }, 'answer'));

const REFUSED = { $ref: '#/components/responses/Refusal' };

const responses = (content: object) => ({ 200: { description: 'Done.', content }, default: REFUSED });

const IDEMPOTENCY_KEY = {
  name: 'Idempotency-Key',
  in: 'header',
  description:
    'For 24 hours, a repeat of the request with this key gets the first answer and writes nothing.',
  schema: { type: 'string' },
};

const IF_NONE_MATCH = {
  name: 'If-None-Match',
  in: 'header',
  description: 'The ETag of the last answer to this request.',
  schema: { type: 'string' },
};

const HEALTH = {
  get: {
    operationId: 'health',
    description: 'For a monitor: whether the keeper has made a round lately.',
    security: [],
    responses: {
      200: { description: 'It has.', content: answer(true, {}) },
      503: { description: 'It has not, so slots may be missed.', content: answer(false, {}) },
    },
  },
};

export function openApiDocument() {
  const paths = offersOf('http').map((offer) => [
    `/api/${offer.name}`,
    { [methodOf(offer)]: describe(offer) },
  ]);
  return {
    openapi: '3.1.0',
    info: {
      title: 'Slotline',
      version: '1',
      description:
        'Keeps the stock from which publishing slots are filled. Times in answers are RFC 3339, in UTC.',
    },
    paths: {
      ...Object.fromEntries(paths),
      ...mediaPaths('image'),
      ...mediaPaths('video'),
      '/api/upload': uploadPath(),
      '/api/health': HEALTH,
    },
    security: [{ token: [] }],
    components: {
      securitySchemes: {
        token: { type: 'http', scheme: 'bearer', description: 'From `slotline token create`.' },
      },
      responses: {
        Refusal: {
          description: 'Every problem at once.',
          content: answer(false, { problems: problemsSchema }),
        },
      },
    },
  };
}

function describe(offer: Offer) {
  const { name, description, scope, input, output } = offer;
  const common = {
    operationId: name,
    description,
    security: [{ token: [scope] }],
    responses: responses(
      answer(true, { ...output, ...(name === 'channels' && { scopes: z.array(z.enum(SCOPES)) }) }),
    ),
  };
  if (methodOf(offer) === 'post') {
    const parameters = scope === 'read' ? [] : [IDEMPOTENCY_KEY];
    return { ...common, parameters, requestBody: { required: true, content: json(jsonSchemaOf(input)) } };
  }
  const parameters = queryParameters(input);
  if (!offer.stamped) return { ...common, parameters };
  const unchanged = { 304: { description: 'The answer that had this ETag still holds.' } };
  return {
    ...common,
    parameters: [...parameters, IF_NONE_MATCH],
    responses: { ...common.responses, ...unchanged },
  };
}

function queryParameters(input: z.ZodRawShape) {
  const { properties = {}, required = [] } = jsonSchemaOf(input);
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: required.includes(name),
    schema,
  }));
}

const uploadPath = () => ({
  post: {
    operationId: 'upload',
    description: upload.definition.summary,
    security: [{ token: ['write'] }],
    parameters: queryParameters(uploadOptions.shape),
    requestBody: { required: true, content: { 'application/octet-stream': {} } },
    responses: responses(answer(true, upload.definition.output)),
  },
});

const mediaPaths = (noun: 'image' | 'video') => ({
  [`/api/${noun}s`]: {
    post: {
      operationId: `upload-${noun}`,
      description: `Stores the ${noun} that is the body, for a row to name as {"hash", "alt"}.`,
      security: [{ token: ['write'] }],
      requestBody: { required: true, content: { [`${noun}/*`]: {} } },
      responses: responses(answer(true, storedImageSchema.shape)),
    },
  },
  [`/api/${noun}s/{hash}`]: {
    get: {
      operationId: noun,
      description: `A stored ${noun}. An item lists its own in "storedImages".`,
      security: [{ token: ['read'] }],
      parameters: [{ name: 'hash', in: 'path', required: true, schema: { type: 'string' } }],
      responses: responses({ [`${noun}/*`]: {} }),
    },
  },
});
