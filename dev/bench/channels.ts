import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { ceilToSecond, type Instant, rfc3339, SECOND } from '../../src/domain/time.ts';
import { systemClock } from '../../src/runtime/clock.ts';
import { commandIn, PROBED, peakMegabytes, percentOfCore, untilPublished } from './command.ts';
import { jsonLines, madeUpPosts } from './stock.ts';
import { printTable, summarise } from './summary.ts';

const CHANNELS = 1000;
const NEIGHBOUR = 'neighbour';

// In seconds from the engine's start, when it plans every channel and opens its slot. The keeper makes another
// round each minute: the neighbour's slots span the burst and the first of those, and the idle time the second.
const BURST_AT = 30;
const NEIGHBOUR_UNTIL = 64;
const IDLE_FOR = 62;

/** The kernel stamps files from a clock that may be a tick behind. */
const FILE_TIME_TICK = 10;

interface Send {
  id: string;
  channel: string;
  text: string;
  second: number;
}

/** 1,000 channels are due in one second, while one more has a slot in each second after. Then nothing is due. */
export async function run(): Promise<void> {
  console.log(`${CHANNELS} channels to folders, and then an idle minute. It takes over two minutes.`);
  const sends = [...madeUpPosts(CHANNELS + NEIGHBOUR_UNTIL - BURST_AT)].map((text, n) => ({
    id: `item-${n}`,
    text,
    channel: n < CHANNELS ? `channel-${n}` : NEIGHBOUR,
    second: BURST_AT + Math.max(0, n + 1 - CHANNELS),
  }));
  const stock = jsonLines(sends.map(({ second: _, ...row }) => row));
  const slotline = commandIn({ 'slotline.yaml': settings(sends), 'stock.jsonl': stock }, PROBED);
  await slotline('import', 'stock.jsonl');

  const start = ceilToSecond(Date.now());
  writeFileSync(join(slotline.cwd, 'slotline.yaml'), settings(sends, start));
  const engine = slotline('run', '--no-console');
  const watch = async () => {
    await untilPublished(engine.child, sends.length, start + 2 * NEIGHBOUR_UNTIL * SECOND);
    engine.child.kill('SIGUSR2');
    await systemClock.sleepUntil(Date.now() + IDLE_FOR * SECOND);
    engine.child.kill('SIGUSR2');
    await systemClock.sleepUntil(Date.now() + SECOND);
  };
  const [{ stderr }] = await Promise.all([engine, watch().finally(() => engine.child.kill('SIGTERM'))]);
  if (stderr.includes('error:')) throw new Error(stderr);

  const out = join(slotline.cwd, 'out');
  const files = readdirSync(out, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  if (files.length !== sends.length) throw new Error(`There are ${files.length} files, not ${sends.length}.`);
  const late = sends.map((send) => lateness(send, out, start));
  report(late.slice(0, CHANNELS), late.slice(CHANNELS), stderr);
}

/** With no `start` the channels have no slots, so that none passes during the import. */
function settings(sends: Send[], start?: Instant): string {
  const channels = new Map<string, { timezone: string; slots: string[]; destination: object }>();
  for (const { channel: name, second } of sends) {
    const destination = { type: 'folder', path: `out/${name}` };
    const channel = channels.get(name) ?? { timezone: 'UTC', slots: [], destination };
    if (start) channel.slots.push(rfc3339(start + second * SECOND).slice(11, 19));
    channels.set(name, channel);
  }
  return stringify({ channels });
}

function lateness({ id, channel, text, second }: Send, out: string, start: Instant): number {
  const file = join(out, channel, `${id}.md`);
  if (readFileSync(file, 'utf8') !== `${text}\n`) throw new Error(`${id} went out with another text.`);
  // The status changes last as the file gets its name.
  const late = statSync(file).ctimeMs - (start + second * SECOND);
  if (late < -FILE_TIME_TICK) throw new Error(`${id} went out early.`);
  return Math.max(0, Math.round(late));
}

function report(burst: number[], neighbour: number[], stderr: string): void {
  const rows = Object.entries({
    'the 1,000': burst,
    'the neighbour, in the next 10 s': neighbour.slice(0, 10),
    "the neighbour, later, through a keeper's round": neighbour.slice(10),
  });
  printTable(rows.map(([name, samples]) => ({ 'ms late': name, ...summarise(samples) })));
  const [last, megabytes, idle] = [Math.max(...burst) / SECOND, peakMegabytes(stderr), percentOfCore(stderr)];
  console.log(`  All were published in ${last.toFixed(1)} s, with ${megabytes} MB at the peak.`);
  console.log(`  It idled for ${IDLE_FOR} s on ${idle.toFixed(2)}% of a core.`);
}
