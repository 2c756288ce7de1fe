import { unescape as percentDecode } from 'node:querystring';
import { type NotifierTarget, notifierName } from '../domain/notices/notifier.ts';
import { isSecure } from '../net/secure-address.ts';

type Address = { url: string; headers: Record<string, string> };

/** Where a notifier's secret says to send. A secret of the wrong form is described, and never quoted. */
export function addressOf(target: NotifierTarget, secret: string): Address | { fault: string } {
  if (target.type === 'telegram') {
    return /^\d+:[\w-]+$/.test(secret)
      ? { url: `${target.service}/bot${secret}/sendMessage`, headers: {} }
      : {
          fault: `The token of ${notifierName(target)} should be digits, a colon and a key, as BotFather gives it.`,
        };
  }
  const url = URL.parse(secret);
  if (!url || !isSecure(secret)) {
    return {
      fault: `The address of ${notifierName(target)} should start with https:// (plain http works only on loopback).`,
    };
  }
  // Without this, Discord answers before it has saved the message, and never says that it failed to.
  if (target.type === 'discord') url.searchParams.set('wait', 'true');
  if (!url.username && !url.password) return { url: url.href, headers: {} };
  // `fetch` refuses an address with these in it, and they are how a protected ntfy topic is written.
  const login = Buffer.from(percentDecode(`${url.username}:${url.password}`)).toString('base64');
  url.username = '';
  url.password = '';
  return { url: url.href, headers: { authorization: `Basic ${login}` } };
}
