import { type Instant, MINUTE } from '../../../domain/time.ts';
import type { Account } from '../server/account.ts';
import type { Api, Reply } from '../server/api.ts';

// A restore and a history read further back than a server's rate limits allow for at one go.

/** A server's window for pages is a quarter of an hour. */
const LONGEST_WAIT = 16 * MINUTE;
const PAGES_LAST = 30 * MINUTE;

/** The account, waiting out a rate limit where it would have given up. */
export function patient(account: Account): Account {
  const api: Api = async (...asked) => {
    const reply = await account.api(...asked);
    const { retryAt } = reply.trouble;
    if (reply.status !== 429 || !retryAt || retryAt > account.clock.now() + LONGEST_WAIT) return reply;
    await account.clock.sleepUntil(retryAt);
    return account.api(...asked);
  };
  return { ...account, api };
}

/**
 * A restore searches the same pages for item after item. Those after the first are named by the status before them,
 * so a new post changes their names, and they can be kept. The first is always read afresh.
 */
export function pageKeeper(): (account: Account) => Account {
  const pages = new Map<string, Reply>();
  let until: Instant = 0;
  return (account) => {
    if (account.clock.now() >= until) {
      pages.clear();
      until = account.clock.now() + PAGES_LAST;
    }
    const api: Api = async (method, path, options) => {
      const reply = pages.get(path) ?? (await account.api(method, path, options));
      if (reply.status === 200 && path.includes('max_id=')) pages.set(path, reply);
      return reply;
    };
    return { ...account, api };
  };
}
