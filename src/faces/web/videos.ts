import { Readable } from 'node:stream';
import { Hono } from 'hono';
import { MAX_VIDEO_BYTES } from '../../media/image-file.ts';
import { readVideo, storeVideo } from '../../operations/items/videos.ts';
import { type Authenticated, needs } from './auth.ts';
import { discardRest } from './body.ts';
import { Refusal } from './refusal.ts';

/** The routes under `/api/videos`. Neither holds a video whole. */
export const videoRoutes = () =>
  new Hono<Authenticated>()
    .post('/', needs('write'), async (c) => {
      try {
        if (Number(c.req.header('content-length')) > MAX_VIDEO_BYTES)
          throw new Refusal(
            413,
            `The body is over ${MAX_VIDEO_BYTES / 1e6} MB. Shorten the video, or compress it.`,
          );
        const chunks = c.req.raw.body?.values({ preventCancel: true }) ?? Readable.from([]);
        return c.json({ ok: true, ...(await storeVideo(c.var.runtime, chunks)) });
      } catch (error) {
        await discardRest(c);
        throw error;
      }
    })
    .get('/:hash', needs('read'), async (c) => {
      const { size, chunks } = await readVideo(c.var.runtime, c.req.param('hash'));
      // Browsers play QuickTime's boxes under this type too.
      return c.body(ReadableStream.from(chunks), 200, {
        'Content-Type': 'video/mp4',
        'Content-Length': String(size),
      });
    });
