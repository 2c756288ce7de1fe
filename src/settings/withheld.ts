import { kindOf } from '../destinations/index.ts';
import { deployedAddress } from '../domain/feeds/address.ts';
import type { Feed } from '../domain/feeds/feed.ts';
import type { Target } from '../domain/schedule/channel.ts';
import type { Settings } from './schema.ts';

// Deployed settings can be read by whoever can read the functions' code, the CDK's bucket or the slot table. So a
// setting that may hold a secret is deployed as a stand-in, and its value goes to Parameter Store.

/** The fields that a deployment replaces in this destination. */
export const standInsFor = (target: Target): object => kindOf(target).secretSetting?.standIn(target) ?? {};

export const feedAsDeployed = (feed: Feed): Feed => ({ ...feed, url: deployedAddress(feed.url) });

/** The settings as they are deployed. `source` is what `settings` were read from. */
export function withoutSecrets(source: unknown, settings: Settings): unknown {
  const written = source as { channels: Record<string, { destination: object }>; feeds?: object[] };
  const channels = [...settings.channels].map(([name, { destination }]) => {
    const channel = written.channels[name];
    return [name, { ...channel, destination: { ...channel?.destination, ...standInsFor(destination) } }];
  });
  const feeds = settings.feeds.map(({ url }, index) => ({
    ...written.feeds?.[index],
    url: deployedAddress(url),
  }));
  return { ...written, channels: Object.fromEntries(channels), ...(feeds.length > 0 && { feeds }) };
}

/** What a deployment of these destinations leaves out, by the names under which the functions look for it. */
export const withheldFrom = (targets: Target[]): Map<string, string> =>
  new Map(
    targets.flatMap((target) => {
      const { secretSetting } = kindOf(target);
      const value = secretSetting?.valueIn(target);
      return secretSetting && value ? [[secretSetting.credential(target).name, value] as const] : [];
    }),
  );

export const targetsOf = ({ channels }: Settings): Target[] =>
  [...channels.values()].map(({ destination }) => destination);
