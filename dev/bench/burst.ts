import type { ChildProcess } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stringify } from 'yaml';
import { ceilToSecond, type Instant, rfc3339, SECOND } from '../../src/domain/time.ts';
import { commandIn, PROBED, startNode, untilPublished } from './command.ts';
import { type Receiver, startReceiver } from './receiver.ts';
import { startRedis } from './redis.ts';
import { jsonLines, madeUpPosts } from './stock.ts';
import { printTable, summarise } from './summary.ts';

const TEXTS = [...madeUpPosts(1000)];

/** From a sender's start to the burst. The engine plans every channel and opens its slot in that time. */
const HEAD_START = { slotline: 40 * SECOND, bullmq: 10 * SECOND };

const WORKER = fileURLToPath(new URL('./bullmq-worker.ts', import.meta.url));

/** A process that sends every text at `at`, and ends when it has recorded the answers. */
interface Sender {
  at: Instant;
  child: ChildProcess;
  ended: Promise<{ stderr: string }>;
}

/** Slotline and then BullMQ each send 1,000 posts that are due in one second, to one webhook. */
export async function run(): Promise<void> {
  const redis = await startRedis();
  console.log(`${TEXTS.length} posts each, all due at once. BullMQ is on Redis ${redis.version}.`);
  const receiver = await startReceiver();
  try {
    const ours = await measure(receiver, await slotline(receiver.url));
    const withFetch = await measure(receiver, bullmq(receiver.url, redis.connection, 'fetch'));
    const withHttp = await measure(receiver, bullmq(receiver.url, redis.connection, 'node:http'));
    const rows = { Slotline: ours, 'BullMQ, with fetch': withFetch, 'BullMQ, with node:http': withHttp };
    printTable(Object.entries(rows).map(([name, figures]) => ({ 'ms late': name, ...figures })));
    const share = ours.max / Math.min(withFetch.max, withHttp.max);
    console.log(`  The last arrival is ${share.toFixed(2)} times as late as BullMQ's best.`);
  } finally {
    await receiver.close();
    redis.stop();
  }
}

async function slotline(url: string): Promise<Sender> {
  const settings = (slots: string[]) => {
    const channel = { timezone: 'UTC', slots, destination: { type: 'webhook', url } };
    const channels = new Map(TEXTS.map((_, n) => [`channel-${n}`, channel]));
    return stringify({ channels }, { aliasDuplicateObjects: false });
  };
  const stock = jsonLines(TEXTS.map((text, n) => ({ id: `item-${n}`, text, channel: `channel-${n}` })));
  const env = { ...PROBED, WEBHOOK_SECRET: `whsec_${randomBytes(32).toString('base64')}` };
  // With no slots yet, so that none passes during the import.
  const command = commandIn({ 'slotline.yaml': settings([]), 'stock.jsonl': stock }, env);
  await command('import', 'stock.jsonl');

  const at = ceilToSecond(Date.now() + HEAD_START.slotline);
  writeFileSync(join(command.cwd, 'slotline.yaml'), settings([rfc3339(at).slice(11, 19)]));
  const engine = command('run', '--no-console');
  const { child } = engine;
  const published = untilPublished(child, TEXTS.length, at + 30 * SECOND).finally(() => child.kill());
  return { at, child, ended: Promise.all([engine, published]).then(([output]) => output) };
}

function bullmq(url: string, redis: object, client: string): Sender {
  const at = ceilToSecond(Date.now() + HEAD_START.bullmq);
  const TASK = JSON.stringify({ redis, url, count: TEXTS.length, at, client });
  const ended = startNode([WORKER], { env: { ...PROBED, TASK } });
  return { at, child: ended.child, ended };
}

/** Figures count only if every post arrived once, and none before its time. */
async function measure(receiver: Receiver, { at, child, ended }: Sender) {
  const probe = () => child.kill('SIGUSR2');
  // Just ahead of the time, while the sender is still idle enough to answer.
  setTimeout(probe, at - 20 - Date.now());
  const arrivals = receiver.collect(TEXTS.length, probe);
  const { stderr } = await ended;
  if (stderr.includes('error:')) throw new Error(stderr);

  const arrived = new Set(arrivals.map(({ body }) => JSON.parse(body).data.text));
  if (arrivals.length !== TEXTS.length || !TEXTS.every((text) => arrived.has(text)))
    throw new Error('Not every post arrived exactly once.');
  const late = summarise(arrivals.map((arrival) => arrival.at - at));
  if (late.min < 0) throw new Error('A post was early.');
  const [from, to] = stderr.matchAll(/^processor-time (\d+)/gm);
  return { ...late, "sender's processor ms": Math.round((Number(to?.[1]) - Number(from?.[1])) / 1000) };
}
