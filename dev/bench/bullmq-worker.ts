import { once } from 'node:events';
import { request } from 'node:http';
import { Queue, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import * as z from 'zod';
import { madeUpPosts } from './stock.ts';

// A poster as one would write it on BullMQ, in a process of its own. It ends when every job has succeeded.

const { redis, url, count, at, client } = z
  .object({
    redis: z.object({ host: z.string(), port: z.number(), password: z.string() }),
    url: z.string(),
    count: z.number(),
    at: z.number(),
    client: z.enum(['fetch', 'node:http']),
  })
  .parse(JSON.parse(process.env.TASK ?? ''));

const CONCURRENCY = 100;
const POST = { method: 'POST', headers: { 'content-type': 'application/json' } };

/** Gives the status of the reply. */
async function post(body: string): Promise<number> {
  if (client === 'fetch') return (await fetch(url, { ...POST, body })).status;
  const [response] = await once(request(url, POST).end(body), 'response');
  return response.resume().statusCode;
}

const connection = new Redis({ ...redis, maxRetriesPerRequest: null });
const name = `posts-${at}`;
const queue = new Queue(name, { connection });
// A job falls due at its timestamp plus its delay.
const timestamp = Date.now();
const opts = { timestamp, delay: at - timestamp };
await queue.addBulk([...madeUpPosts(count)].map((text) => ({ name: 'post', data: { text }, opts })));

const worker = new Worker(
  name,
  async ({ data }) => {
    const status = await post(JSON.stringify({ data }));
    if (status >= 300) throw new Error(`The webhook answered ${status}.`);
  },
  { connection, concurrency: CONCURRENCY },
);
let completed = 0;
await new Promise((resolve, reject) =>
  worker.on('failed', (_, error) => reject(error)).on('completed', () => ++completed === count && resolve(0)),
);
await Promise.all([worker.close(), queue.close()]);
connection.disconnect();
