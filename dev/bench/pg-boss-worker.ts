import { PgBoss } from 'pg-boss';
import * as z from 'zod';

// A poster as one would write it on pg-boss, in a process of its own. It ends when every job has succeeded.

const { database, queue, service, handle, password, due } = z
  .object({
    database: z.string(),
    queue: z.string(),
    service: z.string(),
    handle: z.string(),
    password: z.string(),
    due: z.array(z.object({ text: z.string(), at: z.number() })),
  })
  .parse(JSON.parse(process.env.TASK ?? ''));

/** The least that pg-boss allows. Its LISTEN/NOTIFY fires as a job is created, not as a deferred one falls due. */
const POLLING_SECONDS = 0.5;

async function call(method: string, input: object, token?: string): Promise<unknown> {
  const response = await fetch(`${service}/xrpc/com.atproto.${method}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
    body: JSON.stringify(input),
  });
  if (!response.ok) throw new Error(`${method} answered ${response.status}.`);
  return response.json();
}

const { did, accessJwt } = z
  .object({ did: z.string(), accessJwt: z.string() })
  .parse(await call('server.createSession', { identifier: handle, password }));

const boss = await new PgBoss(database).on('error', console.error).start();
await boss.createQueue(queue);
for (const { text, at } of due) await boss.send(queue, { text }, { startAfter: new Date(at) });

const unsent = new Set(due.map(({ text }) => text));
await boss.work<{ text: string }>(queue, { pollingIntervalSeconds: POLLING_SECONDS }, async (jobs) => {
  for (const { data } of jobs) {
    const record = { text: data.text, createdAt: new Date().toISOString() };
    await call('repo.createRecord', { repo: did, collection: 'app.bsky.feed.post', record }, accessJwt);
    unsent.delete(data.text);
  }
  if (unsent.size === 0) void boss.stop();
});
