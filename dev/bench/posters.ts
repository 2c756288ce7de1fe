import { fileURLToPath } from 'node:url';
import { stringify } from 'yaml';
import { type Instant, MINUTE, rfc3339 } from '../../src/domain/time.ts';
import type { Account } from '../sandbox/pds.ts';
import { commandIn, startNode, untilPublished } from './command.ts';
import { jsonLines } from './stock.ts';

export interface Due {
  text: string;
  at: Instant;
}

/** Sends each text at its time, from a process of its own, and ends when it takes all to have been sent. */
export type Poster = (due: Due[], service: string, account: Account) => Promise<void>;

const deadlineOf = (due: Due[]): Instant => (due.at(-1)?.at ?? 0) + MINUTE;

export const postWithSlotline: Poster = async (due, service, { handle, password }) => {
  const slots = due.map(({ at }) => rfc3339(at).slice(11, 19));
  const destination = { type: 'bluesky', handle, service };
  const slotline = commandIn(
    {
      'slotline.yaml': stringify({
        channels: { posts: { timezone: 'UTC', slots, cards: false, destination } },
      }),
      'stock.jsonl': jsonLines(due.map(({ text }) => ({ text }))),
    },
    { BLUESKY_PASSWORD: password },
  );
  await slotline('import', 'stock.jsonl');
  const engine = slotline('run', '--no-console');
  const published = untilPublished(engine.child, due.length, deadlineOf(due));
  await Promise.all([engine, published.finally(() => engine.child.kill('SIGTERM'))]);
};

const WORKER = fileURLToPath(new URL('pg-boss-worker.ts', import.meta.url));

export const postWithPgBoss =
  (database: string): Poster =>
  async (due, service, { handle, password }) => {
    const task = { database, queue: handle, service, handle, password, due };
    const worker = startNode([WORKER], { env: { TASK: JSON.stringify(task) } });
    const timeout = setTimeout(() => worker.child.kill('SIGKILL'), deadlineOf(due) - Date.now());
    process.stderr.write((await worker.finally(() => clearTimeout(timeout))).stderr);
  };
