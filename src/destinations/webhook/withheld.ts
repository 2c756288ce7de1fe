import { type KeyedDestination, secretSource, unavailable } from '../keyed.ts';
import type { Access, SecretSetting } from '../kind.ts';
import type { Unavailable } from '../port.ts';
import { isStandIn, publicPartsOf, standInFor } from './address.ts';
import { webhookDestination } from './destination.ts';
import type { Event } from './event.ts';
import { placeOf, type WebhookTarget } from './target.ts';

export const secretSetting: SecretSetting<WebhookTarget> = {
  standIn: ({ url }) => ({ url: standInFor(url) }),
  valueIn: ({ url }) => (isStandIn(url) ? undefined : url),
  restore(target, value) {
    const url = URL.parse(value)?.href;
    return url && !isStandIn(url) && standInFor(url) === target.url ? { ...target, url } : undefined;
  },
  credential: (target) => ({
    name: `webhook-url/${publicPartsOf(target.url).checksum}`,
    env: 'WEBHOOK_URL',
    noun: 'address',
    wanted: 'the address',
    owner: placeOf(target),
  }),
};

const WRONG = 'The stored address is not the one that was deployed. `slotline login` stores it again.';

/** Opens a webhook. If its address is withheld, that is read once, when it is first needed. */
export function openWebhook(target: WebhookTarget, access: Access): KeyedDestination<Event> {
  const plain = webhookDestination(target, access);
  if (!isStandIn(target.url)) return plain;
  const stored = secretSource(secretSetting.credential(target), access.secrets, { form: /./, advice: WRONG });
  let whole: KeyedDestination<Event> | undefined;

  async function withAddress<T>(
    use: (whole: KeyedDestination<Event>) => Promise<T>,
  ): Promise<T | Unavailable> {
    if (!whole) {
      const address = await stored.fresh();
      if (typeof address !== 'string') return address;
      const restored = secretSetting.restore(target, address);
      if (!restored) return unavailable('login_failed', WRONG);
      whole ??= webhookDestination(restored, access);
    }
    return use(whole);
  }

  return {
    prepare: plain.prepare,
    compose: plain.compose,
    settle: plain.settle,
    check: () => withAddress((whole) => whole.check()),
    lookUp: (item) => withAddress((whole) => whole.lookUp(item)),
    connect: (...args) => whole?.connect?.(...args),
    send: (...args) => withAddress((whole) => whole.send(...args)),
  };
}
