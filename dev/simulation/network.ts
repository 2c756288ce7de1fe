import { messageOf } from '../../src/domain/errors.ts';
import { MINUTE, SECOND } from '../../src/domain/time.ts';
import type { HttpReply, HttpRequest, Transport } from '../../src/net/http.ts';
import type { Actor } from './actor.ts';
import { askMastodon } from './mastodon/network.ts';
import { checkLanding, checkSending } from './oracles/sends.ts';
import { POST, refusal, writesIn } from './pds.ts';
import { firstName } from './site.ts';
import { itemSentBy } from './stock.ts';
import type { Sending } from './world.ts';

/** The way from an actor to the model of the PDS. The oracles see each send as it leaves and as it lands. */
export const transportFor =
  (actor: Actor): Transport =>
  (request) => {
    const served = actor.world.site.worldServedAt(request.url);
    if (served?.mastodon) return askMastodon(actor, served, served.mastodon, request);
    const texts = writesIn(request)
      .writes.filter(({ collection }) => collection === POST)
      .map(({ value }) => String(value.text));
    const sending = texts[0]
      ? { slotId: firstName(actor.slotId ?? ''), itemId: itemSentBy(actor, texts[0]), texts }
      : undefined;
    if (sending) checkSending(actor, sending);
    const call = { service: 'pds', weight: sending ? 2 : 0.4, timeout: request.timeout } as const;
    return actor
      .call(call, () => {
        const reply = serve(actor, request, sending);
        const what = [request.url.pathname.split('.').at(-1), sending?.itemId].filter(Boolean).join(' of ');
        actor.world.journal.note(actor.name, `PDS: ${what}: ${reply.status} ${reply.text?.slice(0, 40)}`);
        return reply;
      })
      .catch((error: unknown) => ({ code: messageOf(error), mayHaveArrived: true }));
  };

function serve(actor: Actor, request: HttpRequest, sending: Sending | undefined): HttpReply {
  const { name } = actor;
  const world = actor.world.site.worldServedAt(request.url) ?? actor.world;
  const { pds, weather, random, timeline } = world;
  if (weather.strikes('expired token', name)) pds.expireAccessTokens();
  if (weather.strikes('revoked login', name)) pds.revokeLogins();
  if (weather.strikes('like by the owner', name)) pds.like();
  if (weather.strikes('rate limit', name)) {
    const reset = Math.ceil((timeline.now() + weather.lasts(random.spread(SECOND, 3 * MINUTE))) / SECOND);
    return { ...refusal(429, 'RateLimitExceeded'), headers: new Headers({ 'ratelimit-reset': `${reset}` }) };
  }
  if (!sending) return pds.answer(request);

  if (weather.strikes('content rejected', name))
    return refusal(400, 'InvalidRequest', `Invalid ${POST} record`);
  const before = pds.records.size;
  const reply = pds.answer(request);
  if (pds.records.size > before) checkLanding(world, sending);
  return weather.strikes('gateway error after a write', name) ? refusal(504, 'GatewayTimeout') : reply;
}
