import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cadenceTimes } from '../../../src/domain/schedule/cadence.ts';
import { DAY, HOUR, MINUTE, rfc3339 } from '../../../src/domain/time.ts';
import { readSettings } from '../../../src/settings/file.ts';
import { commandIn, PROBED } from '../command.ts';
import { jsonLines } from '../stock.ts';
import { englishPosts } from './english.ts';

/** A folder, since a preview for any other destination would time that service too. */
const channel = (name: string) => `  ${name}:
    timezone: Europe/London
    slots: ["07:30", "09:00", "12:00", "15:00", "18:00"]
    destination: { type: folder, path: ${name} }
`;

export interface Shape {
  queued: number;
  published: number;
  /** The field that gives each queued post a slot's time. */
  timedBy?: 'plannedFor' | 'at';
  /** Between two published posts. By default, there were five a day. */
  publishedEvery?: number;
  /** Each post but the first of so many is a sequel to the one before. */
  seriesOf?: number;
  /** How many of the published posts are evergreen, and how many weekly posts there are beside the queue. */
  evergreen?: number;
  recurring?: number;
  /** How many of the queued posts, spread evenly, also go to one more channel. */
  crossPosted?: number;
  channels?: number;
}

const SECOND_NETWORK = 'also';

const posts = englishPosts(1);

/** A post that no stock has yet. */
export const freshPost = (): string => posts.next().value;

/** A folder whose channels, `c0` and so on, have been given such a stock. The queued items of the first are `q0` on. */
export async function stocked({
  queued,
  published,
  timedBy,
  publishedEvery = DAY / 5,
  seriesOf,
  evergreen = 0,
  recurring = 0,
  crossPosted = 0,
  channels = 1,
}: Shape) {
  const names = Array.from({ length: channels }, (_, index) => `c${index}`);
  const slotline = commandIn(
    {
      'slotline.yaml': `channels:\n${[...names, ...(crossPosted ? [SECOND_NETWORK] : [])].map(channel).join('')}`,
    },
    PROBED,
  );
  const now = Date.now();
  const all = [...readSettings(slotline.cwd).settings.channels.values()];
  const isCrossPost = (index: number) => crossPosted > 0 && index % (queued / crossPosted) === 0;
  const rows = all.slice(0, channels).flatMap((each, number) => {
    const slots = cadenceTimes(each, now + HOUR);
    const idOf = (index: number) => `q${index}${number > 0 ? `-${number}` : ''}`;
    const row = (fields: object) => ({ channel: each.name, text: freshPost(), ...fields });
    return [
      ...Array.from({ length: published }, (_, index) =>
        row({ publishedAt: rfc3339(now - (index + 1) * publishedEvery), evergreen: index < evergreen }),
      ),
      // Each is at a minute of its own, and half a minute off the cadence.
      ...Array.from({ length: recurring }, (_, index) =>
        row({
          at: rfc3339((Math.floor(now / DAY) + 1 + (index % 7)) * DAY + (index + 0.5) * MINUTE),
          repeat: 'weekly',
        }),
      ),
      ...Array.from({ length: queued }, (_, index) =>
        row({
          id: idOf(index),
          ...(isCrossPost(index) && { channel: undefined, channels: [each.name, SECOND_NETWORK] }),
          ...(timedBy && { [timedBy]: rfc3339(slots.next().value ?? now) }),
          ...(seriesOf && index % seriesOf > 0 && { sequel_to: idOf(index - 1), relation: 'continuation' }),
        }),
      ),
    ];
  });
  writeFileSync(join(slotline.cwd, 'stock.jsonl'), jsonLines(rows));
  await slotline('import', 'stock.jsonl');
  const used = new Set<number>();
  let touched = 0;
  /** An item that nothing has changed yet, from all along the queue. A cross-post is named as a whole. */
  function nextId(crossPost = false): string {
    for (;;) {
      // The golden ratio visits every part of the queue evenly.
      const index = Math.floor(((touched++ * 0.6180339887 + 0.5) % 1) * queued);
      if (used.has(index) || (crossPosted > 0 && isCrossPost(index) !== crossPost)) continue;
      used.add(index);
      return `q${index}`;
    }
  }
  return { slotline, nextId };
}

export type Stock = Awaited<ReturnType<typeof stocked>>;
