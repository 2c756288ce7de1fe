import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { destinations } from '../../src/destinations/index.ts';
import { HOUR } from '../../src/domain/time.ts';
import { folderBlobs } from '../../src/hosts/local/blobs.ts';
import { Engine } from '../../src/hosts/local/engine.ts';
import { sqliteExecutions } from '../../src/hosts/local/executions.ts';
import { localSecrets } from '../../src/hosts/local/secrets.ts';
import { STALL_AFTER, WAKE_EARLY } from '../../src/hosts/local/workspace.ts';
import { attachments } from '../../src/media/attachments.ts';
import { openVideoFile, readImageFile } from '../../src/media/image-file.ts';
import { sender } from '../../src/notifiers/send.ts';
import { OPERATIONS as operations } from '../../src/operations/list.ts';
import { settingsSchema } from '../../src/settings/schema.ts';
import { openDatabase } from '../../src/store/engine/sqlite.ts';
import { callChecked } from './answers.ts';
import { instant, virtualClock } from './clock.ts';
import { openStore } from './stores.ts';

export function tempDir() {
  const dir = mkdtempSync(join(tmpdir(), 'slotline-test-'));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** Rows link to example.com and the like, which no test may so much as look up. */
const onLoopbackOnly = ({ card, ...rest }) => ({
  ...rest,
  card: async (url, timeout) =>
    new URL(url).hostname === '127.0.0.1' ? card(url, timeout) : { cause: 'it is not on loopback' },
});

const LONDON = {
  timezone: 'Europe/London',
  slots: ['09:00', '12:00', '18:00'],
  destination: { type: 'folder', path: 'out' },
};

/**
 * The real engine, definition and operations on a virtual clock, with a channel called `posts`. Unless told
 * otherwise it is Monday 2027-01-04 08:00 in London, and the slots are 09:00, 12:00 and 18:00, to a folder.
 * Each operation is a method. Pass `bluesky: await freshBluesky()` to publish to the reference PDS.
 * `env` holds the secrets of the notifiers in `settings.notify`.
 */
export async function openWorld(storeKind, options = {}) {
  const { now = '2027-01-04T08:00:00Z', bluesky, env = {}, settings: moreSettings, ...channel } = options;
  const dir = tempDir();
  const clock = virtualClock(now);
  const executions = sqliteExecutions(openDatabase(':memory:'));
  const blobs = folderBlobs(join(dir, 'images'));
  const allowHosts = () => world.runtime.settings.network.allowHosts;
  const notices = [];
  const errors = [];
  const settingsWith = (changes) =>
    settingsSchema.parse({
      ...moreSettings,
      channels: {
        posts: { ...LONDON, ...(bluesky && { destination: bluesky.target }), ...channel, ...changes },
        ...moreSettings?.channels,
      },
    });

  const world = {
    dir,
    clock,
    executions,
    notices,
    /** Failures that the engine survived. A test that causes some must take them out. */
    errors,
    runtime: {
      settings: settingsWith({}),
      store: await openStore(storeKind),
      blobs,
      readFile: (path) => readImageFile(join(dir, path)),
      openFile: (path) => openVideoFile(join(dir, path)),
      clock,
      timers: executions,
      observer: {
        transition() {},
        notify: async (notice) => void notices.push(notice),
        error: (message, cause) => errors.push(new Error(message, { cause })),
      },
      destination: destinations({
        secrets: bluesky?.secrets ?? localSecrets(openDatabase(':memory:'), {}),
        clock,
        dir,
        blobs,
        attachments: onLoopbackOnly(attachments(blobs, allowHosts)),
      }),
      send: sender({ secrets: localSecrets(openDatabase(':memory:'), env), clock }),
      attend: (slotId) => new Engine(() => world.runtime, executions).attend(slotId),
      wakeEarly: WAKE_EARLY,
      stallAfter: STALL_AFTER,
    },
    ...Object.fromEntries(
      Object.entries(operations).map(([name, run]) => [
        name,
        (input = {}) => callChecked(run, world.runtime, input),
      ]),
    ),

    /** Takes rows, or bare ids, which get a text of their own. */
    import: (rows, flags = {}) =>
      world.add({
        rows: rows.map((row, index) => ({ row: index + 1, data: typeof row === 'string' ? post(row) : row })),
        ...flags,
      }),

    changeSettings(changes) {
      world.runtime = { ...world.runtime, settings: settingsWith(changes) };
    },

    /** Lets the engine run, from one timer to the next, until the clock reads `time`. */
    async runUntil(time) {
      const end = instant(time);
      for (;;) {
        const from = clock.now();
        await engine.runDue();
        if (from >= end) return;
        if (clock.now() > from) continue;
        clock.set(Math.min(end, executions.nextWake(from) ?? end, from + 12 * HOUR));
      }
    },

    /** Nothing runs until `time`, and then the engine takes what is due. */
    async wakeAt(time) {
      clock.set(time);
      await engine.runDue();
    },

    slot: async (time) => (await world.trail({ id: slotAt(time) })).slot,
    events: async (time) => (await world.trail({ id: slotAt(time) })).events,
    item: async (id) => (await world.queue()).items.find((item) => item.id === id),

    /** The slots whose time has come, as `[state, itemId or reason]`. */
    outcomes: async () =>
      (await world.slots({ until: new Date(clock.now()).toISOString() })).slots.map((slot) => [
        slot.state,
        slot.itemId ?? slot.reason,
      ]),

    files: (folder = 'out') => (existsSync(join(dir, folder)) ? readdirSync(join(dir, folder)).sort() : []),
  };
  const engine = new Engine(() => world.runtime, executions);

  onTestFinished(async () => {
    if (errors.length > 0) throw errors[0];
    await expectWholeRecord(world.runtime);
  });
  return world;
}

export const post = (id, fields = {}) => ({ id, text: `Post ${id}`, ...fields });

export const slotAt = (time, channel = 'posts') =>
  `${channel}-${new Date(instant(time)).toISOString().replace(/[-:]|\.000/g, '')}`;

/** The problems of an operation that must be refused. */
export const problemsOf = (operation) =>
  operation.then(
    () => expect.unreachable('It was not refused.'),
    (error) => error.problems ?? Promise.reject(error),
  );

/** Guarantees G2 and G3, checked at the end of every test: unbroken trails, and slots and items that agree. */
export async function expectWholeRecord(runtime) {
  const { slots } = await operations.slots(runtime, { since: '2000-01-01' });
  const { items } = await operations.queue(runtime, {});
  for (const slot of slots.filter(({ state }) => state !== 'scheduled')) {
    const { events } = await operations.trail(runtime, { id: slot.id });
    expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
    expect([...events.map(({ from }) => from), slot.state]).toEqual([null, ...events.map(({ to }) => to)]);
  }
  const pairs = (list) => list.map(([slotId, itemId]) => `${slotId} ${itemId}`).sort();
  expect(pairs(items.filter(({ slotId }) => slotId).map(({ slotId, id }) => [slotId, id]))).toEqual(
    pairs(slots.filter(({ itemId }) => itemId).map(({ id, itemId }) => [id, itemId])),
  );
}

/** A post about a source whose date the user vouches for. */
export function news(id, publishedAt, fields = {}) {
  const url = `https://example.com/${id}`;
  const source = { url, publishedAt, evidence: 'manual', evidenceNote: 'under the headline' };
  return { id, text: `Story ${id} ${url}`, source, ...fields };
}
