import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import sharp from 'sharp';
import { onTestFinished } from 'vitest';
import { startMastodon } from '../../dev/sandbox/mastodon/server.ts';
import { destinations } from '../../src/destinations/index.ts';
import { plainText } from '../../src/destinations/mastodon/reading/plain-text.ts';
import { MINUTE } from '../../src/domain/time.ts';
import { localSecrets } from '../../src/hosts/local/secrets.ts';
import { attachments } from '../../src/media/attachments.ts';
import { request } from '../../src/net/http.ts';
import { openDatabase } from '../../src/store/engine/sqlite.ts';
import { openWorld } from '../support/world.ts';

/** A server for one test: where it is, a token, and for a stand-in its `state`. */
export async function standIn(mode) {
  const { state, close } = await startMastodon(mode);
  onTestFinished(close);
  return { url: state.origin, token: state.token, state };
}

export const NO_REPLY = { code: 'ECONNRESET', mayHaveArrived: true };

export const reply = (status, body, headers = {}) => ({
  status,
  headers: new Headers(headers),
  text: typeof body === 'string' ? body : JSON.stringify(body),
});

export const isPost = ({ method, url }) => method === 'POST' && url.pathname.endsWith('/statuses');

/** Faults, for `wire.fault` and `wire.atPost`. Each is given what delivers the request. */
export const loseReply = (deliver) => deliver().then(() => NO_REPLY);
export const loseRequest = () => NO_REPLY;

/** A real server's rate limits go by the real clock, so they are waited out here, unseen by the world. */
async function patiently(sent) {
  const answer = await request(sent);
  if (answer.status !== 429) return answer;
  await setTimeout(
    Math.max(1000, Date.parse(answer.headers.get('x-ratelimit-reset')) - Date.now() || MINUTE),
  );
  return patiently(sent);
}

/** The way to the server. The faults are on this side, so they work on a real one too. */
function openWire() {
  const wire = {
    requests: [],
    /** Is asked about every request, and lets it through by returning nothing. */
    fault: undefined,
    /** By the number of the POST of a status that each strikes, from 1. */
    atPost: {},
    posts: () => wire.requests.filter(isPost),
    async transport(sent) {
      wire.requests.push(sent);
      const deliver = () => patiently(sent);
      const fault = (isPost(sent) && wire.atPost[wire.posts().length]) || wire.fault;
      return (await fault?.(deliver, sent)) ?? deliver();
    },
  };
  return wire;
}

/**
 * A world whose channel posts to the server. Its clock starts in step with a real server's, and a stand-in shares it.
 * `at(minutes)` is that long after the first slot, which is three minutes off. The next are an hour apart.
 */
export async function openStage(server, { store = 'sqlite', destination, now, ...channel } = {}) {
  const start = now ?? server.state?.now() ?? Math.floor(Date.now() / 1000) * 1000;
  const first = Math.ceil(start / MINUTE) * MINUTE + 3 * MINUTE;
  const at = (minutes = 0) => first + minutes * MINUTE;
  const world = await openWorld(store, {
    now: start,
    timezone: 'UTC',
    slots: [0, 60, 120].map((minutes) => new Date(at(minutes)).toISOString().slice(11, 16)),
    destination: {
      type: 'mastodon',
      service: server.url,
      visibility: server.state ? 'public' : 'unlisted',
      ...destination,
    },
    ...channel,
  });
  const { clock, dir } = world;
  const { blobs } = world.runtime;
  if (server.state) server.state.now = clock.now;
  const wire = openWire();
  const secrets = localSecrets(openDatabase(':memory:'), { MASTODON_TOKEN: server.token });
  const parts = {
    secrets,
    clock,
    dir,
    blobs,
    attachments: attachments(blobs, () => []),
    transport: wire.transport,
  };
  // Opened afresh for every call, as in a function that starts cold: nothing may rest on what a process remembers.
  world.runtime.destination = (target) => destinations(parts)(target);

  // A real account has other tests' posts too.
  const tag = randomUUID().slice(0, 8);
  const get = async (path) => {
    const headers = { authorization: `Bearer ${server.token}`, 'user-agent': 'slotline' };
    const url = new URL(`${server.url}/api/v1/${path}`);
    return JSON.parse((await patiently({ url, method: 'GET', headers, timeout: MINUTE })).text);
  };
  return {
    world,
    wire,
    at,
    get,
    /** Makes a text this test's own. */
    own: (text) => `${text} ${tag}`,
    /** This test's statuses, oldest first, each with its plain `text` less the tag. */
    async statuses(path) {
      const listed = await get(
        path ?? `accounts/${(await get('accounts/verify_credentials')).id}/statuses?limit=40`,
      );
      return listed
        .filter(({ content }) => content.includes(tag))
        .map((status) => ({
          ...status,
          text: plainText(status.content, { wholeLinks: true }).replace(` ${tag}`, ''),
        }))
        .reverse();
    },
    async picture(name, background) {
      const bytes = await sharp({ create: { width: 40, height: 30, channels: 3, background } })
        .png()
        .toBuffer();
      writeFileSync(join(dir, name), bytes);
      return name;
    },
  };
}

export const threadOf = (own, fields = {}) => ({
  id: 'thread',
  text: own('The tide turns at noon'),
  thread: [own('Boats leave the harbour'), own('Gulls follow them out')],
  ...fields,
});

export const THREAD = ['The tide turns at noon', 'Boats leave the harbour', 'Gulls follow them out'];
