import { addressSecret, isStandIn } from '../../domain/feeds/address.ts';
import type { Feed } from '../../domain/feeds/feed.ts';
import type { Secrets } from '../../domain/ports.ts';
import type { Fetch } from '../../net/guarded-fetch.ts';
import { passwordParameter } from './parameter-names.ts';

/** The guarded fetch, which first exchanges a feed's stand-in for its address in Parameter Store. */
export const fetchWithAddresses =
  (feeds: Feed[], secrets: Secrets, prefix: string): Fetch =>
  async (url, options) => {
    const { fetchUrl } = await import('../../net/guarded-fetch.ts');
    if (!isStandIn(url) || !feeds.some((feed) => feed.url === url)) return fetchUrl(url, options);
    const name = addressSecret(url);
    const secret = await secrets.credential({
      name,
      env: '',
      noun: 'address',
      wanted: 'it',
      owner: 'a feed',
    });
    if ('found' in secret) return fetchUrl(secret.found, options);
    const cause = `its whole address is not in the SecureString ${passwordParameter(prefix, name)}, where \`slotline deploy\` puts it`;
    return { kind: 'failed', cause };
  };
