import { randomUUID } from 'node:crypto';
import { ceilToSecond, rfc3339, SECOND } from '../../src/domain/time.ts';
import { type Pds, startPds } from '../sandbox/pds.ts';
import { type FaultProxy, startProxy } from '../sandbox/proxy.ts';
import { type Due, type Poster, postWithPgBoss, postWithSlotline } from './posters.ts';
import { startPostgres } from './postgres.ts';
import { printTable, summarise } from './summary.ts';
import { type Write, watchWrites } from './writes.ts';

const POSTS = 40;
const LOSE_ONE_IN = 5;

/** With the default lead every slot opens as the engine starts, and that must be over by the first one's time. */
const HEAD_START = 10 * SECOND;

/**
 * Jobs on whole seconds would all meet pg-boss's 500 ms poll at one point, lucky or not. These offsets cover it
 * evenly, and out of order, so that the poll's own drift cannot keep pace with them.
 */
const acrossThePoll = (n: number): number => Math.round((((n * 17) % POSTS) * 500) / POSTS);

interface Result {
  due: Due[];
  /** The text of every post in the account afterwards. */
  made: (string | undefined)[];
}

/** Slotline and pg-boss post at the same time, through one proxy to one reference PDS. */
export async function run(): Promise<void> {
  const postgres = await startPostgres();
  console.log(`${POSTS} posts each, a second apart, twice over. pg-boss is on ${postgres.version}.`);
  const pds = await startPds();
  const proxy = await startProxy(pds.service);
  const writes: Write[] = [];
  const watch = watchWrites(pds.service, (write) => writes.push(write));
  const round = () =>
    Promise.all([
      post(postWithSlotline, () => 0, pds, proxy),
      post(postWithPgBoss(postgres.url), acrossThePoll, pds, proxy),
    ]);
  try {
    reportLateness(await round(), writes);
    const lost = [loseReplies(proxy, 'putRecord'), loseReplies(proxy, 'createRecord')] as const;
    reportDuplicates(await round(), lost);
  } finally {
    watch.stop();
    await proxy.close();
    await pds.close();
    postgres.stop();
  }
}

async function post(
  poster: Poster,
  offset: (n: number) => number,
  pds: Pds,
  proxy: FaultProxy,
): Promise<Result> {
  const account = await pds.createAccount();
  const first = ceilToSecond(Date.now() + HEAD_START);
  // Random texts, so that no gate takes one post for a repeat of another.
  const due = Array.from({ length: POSTS }, (_, n) => ({
    text: randomUUID(),
    at: first + n * SECOND + offset(n),
  }));
  await poster(due, proxy.service, account);
  const made = (await account.posts()).map(({ value }) => value.text);
  const missing = due.find(({ text }) => !made.includes(text));
  if (missing) throw new Error(`The post for ${rfc3339(missing.at)} was never made.`);
  return { due, made };
}

function loseReplies(proxy: FaultProxy, method: string): { count: number } {
  const lost = { count: 0 };
  let requests = 0;
  const strike = () => {
    if (++requests % LOSE_ONE_IN > 0) return;
    lost.count++;
    proxy.loseReply(method);
  };
  proxy.before(method, strike, { times: Infinity });
  return lost;
}

/** Figures count only if every post was sent once, and none before its time. */
function lateness({ due }: Result, writes: Write[]) {
  const samples = due.map(({ text, at }) => {
    const [write, again] = writes.filter((each) => each.text === text);
    if (!write || again) throw new Error(`The post for ${rfc3339(at)} was not sent exactly once.`);
    if (write.arrivedAt < at) throw new Error(`The post for ${rfc3339(at)} was early.`);
    return { arrived: write.arrivedAt - at, answered: write.answeredAt - at };
  });
  return {
    arrived: summarise(samples.map(({ arrived }) => arrived)),
    answered: summarise(samples.map(({ answered }) => answered)),
  };
}

function reportLateness(results: [Result, Result], writes: Write[]): void {
  const [ours, theirs] = [lateness(results[0], writes), lateness(results[1], writes)];
  const rows = Object.entries({
    'Slotline, at the PDS': ours.arrived,
    'pg-boss, at the PDS': theirs.arrived,
    'Slotline, answered': ours.answered,
    'pg-boss, answered': theirs.answered,
  });
  printTable(rows.map(([moment, figures]) => ({ 'ms late': moment, ...figures })));
}

function reportDuplicates([ours, theirs]: [Result, Result], lost: readonly { count: number }[]): void {
  const rows = Object.entries({ Slotline: ours, 'pg-boss': theirs }).map(([name, { made }], index) => ({
    [`one reply in ${LOSE_ONE_IN} lost`]: name,
    'replies lost': lost[index]?.count,
    'posts made': made.length,
    duplicates: made.length - POSTS,
  }));
  printTable(rows);
  if (ours.made.length > POSTS) throw new Error('Slotline posted an item twice.');
}
