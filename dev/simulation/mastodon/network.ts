import { messageOf } from '../../../src/domain/errors.ts';
import { MINUTE, rfc3339, SECOND } from '../../../src/domain/time.ts';
import type { HttpReply, HttpRequest, NoReply } from '../../../src/net/http.ts';
import { parseJson } from '../../../src/net/reply.ts';
import { begin } from '../../sandbox/mastodon/routes.ts';
import type { Answer, State } from '../../sandbox/mastodon/state.ts';
import type { Actor } from '../actor.ts';
import { checkSending } from '../oracles/sends.ts';
import { firstName } from '../site.ts';
import { itemSentBy } from '../stock.ts';
import type { World } from '../world.ts';
import { checkStatus } from './oracle.ts';

/** What the guarantee assumes of a server: a request that has not landed by then never will. */
const LONGEST_REQUEST = 5 * MINUTE;

const replyOf = ([status, body]: Answer, headers = {}): HttpReply => ({
  status,
  headers: new Headers(headers),
  text: JSON.stringify(body),
});

/** Takes one request from an actor to the stand-in for a Mastodon server. */
export function askMastodon(
  actor: Actor,
  world: World,
  server: State,
  request: HttpRequest,
): Promise<HttpReply | NoReply> {
  const { name } = actor;
  const { weather, random, timeline, journal } = world;
  const json = parseJson(request.body?.toString()) as { status: string } | undefined;
  const sending = json && {
    slotId: firstName(actor.slotId ?? ''),
    itemId: itemSentBy(actor, json.status),
    texts: [json.status],
  };
  if (sending) checkSending(actor, sending);

  const call = { ...request, json };
  const leftAt = timeline.now();
  // A slow request is either held up on its way, or is at work in the server with its key already looked at.
  const atWork = sending && random.chance(0.5) ? begin(server, call) : undefined;
  const unlock = () => server.lockedKeys.delete(request.headers['idempotency-key'] ?? '');
  if (atWork) timeline.after(LONGEST_REQUEST - MINUTE, unlock);

  function refusal(): HttpReply | undefined {
    if (timeline.peak - leftAt >= LONGEST_REQUEST) return replyOf([504, 'Gateway Time-out']);
    if (weather.strikes('rate limit', name)) {
      const reset = timeline.now() + weather.lasts(random.spread(SECOND, 3 * MINUTE));
      return replyOf([429, { error: 'Too many requests' }], { 'x-ratelimit-reset': rfc3339(reset) });
    }
    return sending && weather.strikes('content rejected', name)
      ? replyOf(server.invalid('Validation failed'))
      : undefined;
  }

  function serve(): HttpReply {
    if (weather.strikes('like by the owner', name)) server.post({ text: `By hand, at ${timeline.elapsed}` });
    const refused = refusal();
    if (refused) {
      if (atWork) unlock();
      return refused;
    }
    const before = server.statuses.length;
    const answer = (atWork ?? begin(server, call))();
    const made = server.statuses[before];
    if (!sending || !made) return replyOf(answer);
    checkStatus(world, server, sending, made);
    if (!weather.strikes('gateway error after a write', name)) return replyOf(answer);
    // As if the server had failed between saving the status and storing its key.
    server.keys.clear();
    return replyOf(
      random.pick<Answer>([
        [504, 'Gateway Time-out'],
        [500, { error: 'Internal Server Error' }],
      ]),
    );
  }

  return actor
    .call({ service: 'pds', weight: sending ? 2 : 0.4, timeout: request.timeout }, () => {
      const reply = serve();
      journal.note(
        name,
        `Mastodon: ${request.method} ${request.url.pathname}: ${reply.status} ${sending?.itemId ?? ''}`,
      );
      return reply;
    })
    .catch((error: unknown) => ({ code: messageOf(error), mayHaveArrived: true }));
}
