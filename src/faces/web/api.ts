import { type Context, Hono } from 'hono';
import * as z from 'zod';
import { MAX_FILE_BYTES } from '../../intake/limits.ts';
import { MAX_IMAGE_BYTES } from '../../media/image-file.ts';
import { readImage, storeImage } from '../../operations/items/images.ts';
import { type Offer, offersOf } from '../../operations/offers.ts';
import { parseInput } from '../../operations/operation.ts';
import { stamped, stillHolds } from '../../operations/reports/stamp.ts';
import { upload, uploadOptions } from '../../operations/stock-files/upload.ts';
import { type Authenticated, needs } from './auth.ts';
import { readBytes } from './body.ts';
import { once } from './idempotency.ts';
import { methodOf, readBody, readQuery } from './input.ts';
import { openApiDocument } from './openapi.ts';
import { Refusal } from './refusal.ts';
import { videoRoutes } from './videos.ts';

/** The routes under `/api`, for a request that has been authenticated. */
export function apiRoutes(): Hono<Authenticated> {
  const api = new Hono<Authenticated>();

  for (const offer of offersOf('http')) {
    const { name } = offer;
    const method = methodOf(offer).toUpperCase();
    api.on(method, name, needs(offer.scope), async (c) => {
      if (offer.stamped) return ifChanged(c, offer);
      const answer = await (method === 'GET' ? get : post)(c, offer);
      // A page starts with the channels, and needs to know then which buttons to show.
      return c.json({ ok: true, ...answer, ...(name === 'channels' && { scopes: c.var.caller.scopes }) });
    });
    api.all(name, (c) => {
      c.header('Allow', method);
      throw new Refusal(405, `Use ${method} for /api/${name}.`);
    });
  }

  api.post('upload', needs('write'), async (c) => {
    const bytes = await readBytes(c, MAX_FILE_BYTES, 'Split the file.');
    const options = parseInput(uploadOptions, readQuery(c.req, { input: uploadOptions.shape }));
    return c.json({ ok: true, ...(await upload(c.var.runtime, { ...options, bytes })) });
  });
  api.post('images', needs('write'), async (c) => {
    const bytes = await readBytes(c, MAX_IMAGE_BYTES, 'Shrink the image.');
    return c.json({ ok: true, ...(await storeImage(c.var.runtime, bytes)) });
  });
  api.get('images/:hash', needs('read'), async (c) => {
    const { bytes, mimeType } = await readImage(c.var.runtime, c.req.param('hash'));
    return c.body(new Uint8Array(bytes), 200, { 'Content-Type': mimeType });
  });
  api.route('videos', videoRoutes());
  api.get('openapi.json', (c) => c.json(openApiDocument()));
  api.all('*', () => {
    throw new Refusal(404, 'There is no such route. /api/openapi.json lists them.');
  });
  return api;
}

const get = (c: Context<Authenticated>, offer: Offer) => offer.run(c.var.runtime, readQuery(c.req, offer));

/** Answers 304 to a caller whose ETag still holds. */
async function ifChanged(c: Context<Authenticated>, offer: Offer): Promise<Response> {
  const { runtime } = c.var;
  const input = readQuery(c.req, offer);
  const tag = (stamp: string) => c.header('ETag', `W/"${stamp}"`);
  const seen = /^W\/"([\w/.-]{1,1500})"$/.exec(c.req.header('if-none-match') ?? '')?.[1];
  if (seen && (await stillHolds(runtime, seen))) {
    tag(seen);
    return c.body(null, 304);
  }
  const days = offer.input.days ? parseInput(z.object({ days: offer.input.days }), input).days : 0;
  const { answer, stamp } = await stamped(runtime, Number(days), (watched) => offer.run(watched, input));
  if (stamp) tag(stamp);
  return c.json({ ok: true, ...answer });
}

async function post(c: Context<Authenticated>, offer: Offer): Promise<object> {
  const { runtime, caller } = c.var;
  const input = await readBody(c);
  const run = () => offer.run(runtime, input);
  const key = c.req.header('idempotency-key');
  if (!key || offer.scope === 'read' || input.dryRun === true) return run();
  const { answer, replayed } = await once(
    runtime,
    { key: [caller.id, key], request: [c.req.path, input] },
    run,
  );
  if (replayed) c.header('Idempotent-Replayed', 'true');
  return answer;
}
