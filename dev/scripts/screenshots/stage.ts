import { hash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { Engine } from '../../../src/hosts/local/engine.ts';
import { openWorkspace } from '../../../src/hosts/local/workspace.ts';
import { add } from '../../../src/operations/items/add.ts';
import { approve } from '../../../src/operations/items/approve.ts';
import type { Runtime } from '../../../src/runtime/runtime.ts';
import { SETTINGS_FILE } from '../../../src/settings/file.ts';
import { startAppView } from '../../sandbox/app-view.ts';
import { FeedSite } from '../../sandbox/feed-site.ts';
import { startPds } from '../../sandbox/pds.ts';
import { startProxy } from '../../sandbox/proxy.ts';

/** January 2027 in London, as in `january('25 09:00')`. */
export const january = (time: string): string => `2027-01-${time.replace(' ', 'T')}:00Z`;

/** Weekday lunchtimes do best, so that the report has something to find. */
function madeUpCounts(at: number) {
  const time = new Date(at);
  const reach = (time.getUTCHours() === 12 ? 22 : 9) * (time.getUTCDay() % 6 === 0 ? 0.5 : 1);
  const likeCount = Math.round(reach * (0.4 + hash('sha1', String(at), 'buffer').readUInt8() / 160));
  const share = (part: number) => Math.floor(likeCount * part);
  return { likeCount, repostCount: share(0.25), replyCount: share(0.15), quoteCount: share(0.05) };
}

/** The real engine and the reference PDS, on a clock that moves only when it is told to. */
export async function openStage(dir: string) {
  const pds = await startPds();
  const [account, proxy] = await Promise.all([pds.createAccount('smallservices'), startProxy(pds.service)]);
  const appView = await startAppView();
  const timezone = 'Europe/London';
  const bluesky = { type: 'bluesky', handle: account.handle, service: proxy.service, appView: appView.url };
  const channels = {
    posts: {
      timezone,
      slots: ['09:00', '12:30', '18:00'],
      approval: true,
      cards: false,
      destination: bluesky,
    },
    articles: { timezone, slots: ['mon 10:00'], destination: { type: 'folder', path: 'site' } },
  };
  const sites = {
    blog: new FeedSite('https://blog.example.com'),
    status: new FeedSite('https://status.example.com'),
  };
  const feeds = Object.values(sites).map(({ url }) => ({ url, channels: ['posts'], every: '6h' }));
  writeFileSync(join(dir, SETTINGS_FILE), stringify({ channels, feeds }));

  let now = Date.parse(january('01 08:00'));
  const { runtime: unstaged, executions } = openWorkspace(dir, {
    env: { BLUESKY_PASSWORD: account.password },
    observer: {
      transition: ({ uri, at }) => uri && appView.posts.set(uri, madeUpCounts(at)),
      async notify() {},
      error: console.error,
    },
    clock: {
      now: () => now,
      // It oversleeps a little, as a real one does, so that the lateness chart has something to draw.
      async sleepUntil(time) {
        now = Math.max(now, time + (hash('sha1', String(time), 'buffer').readUInt8() % 90));
      },
    },
  });
  const runtime = (): Runtime => ({
    ...unstaged(),
    fetch: (url, options) => (url === sites.status.url ? sites.status : sites.blog).fetch(url, options),
  });
  const engine = new Engine(runtime, executions);

  return {
    runtime,
    proxy,
    sites,
    async runUntil(time: string) {
      const end = Date.parse(january(time));
      while (now < end) {
        const from = now;
        await engine.runDue();
        if (now === from) now = Math.min(end, executions.nextWake(from) ?? end);
      }
    },
    /** Nothing runs until then. */
    sleepUntil(time: string) {
      now = Date.parse(january(time));
    },
    async stock(rows: object[], { channel = 'posts', approved = true } = {}) {
      const { items } = await add(runtime(), { channel, force: true, rows: rows.map((data) => ({ data })) });
      for (const { id } of approved ? items : []) await approve(runtime(), { id, force: true });
      return items;
    },
    async close() {
      await appView.close();
      await proxy.close();
      await pds.close();
    },
  };
}

export type Stage = Awaited<ReturnType<typeof openStage>>;
