import { checksumOf } from '../checksum.ts';
import type { Credential } from '../schedule/channel.ts';
import type { Notice, NoticeKind } from './notice.ts';

interface Subscription {
  name: string;
  /** With none given, it takes every kind. */
  kinds?: NoticeKind[];
}

/** Its whole address is the secret. */
export interface HookNotifier extends Subscription {
  type: 'slack' | 'discord' | 'ntfy' | 'webhook';
  urlEnv: string;
}

export interface TelegramNotifier extends Subscription {
  type: 'telegram';
  chat: string;
  service: string;
  tokenEnv: string;
}

/** Where warnings go, as the settings describe it. */
export type NotifierTarget = HookNotifier | TelegramNotifier;

export const wants = ({ kinds }: NotifierTarget, { kind, repeat }: Notice): boolean =>
  !repeat && (kinds?.includes(kind) ?? true);

/** What the command line calls it. No channel's name has a dot. */
export const notifierName = ({ name }: NotifierTarget): string => `notify.${name}`;

export function notifierCredential(target: NotifierTarget): Credential {
  const login = notifierName(target);
  const about = { login, owner: login };
  const name = `notify/${target.name}/${target.type}`;
  if (target.type !== 'telegram')
    return { ...about, name, env: target.urlEnv, noun: 'address', wanted: 'the secret address' };
  // Named for the service too, so that a change of settings cannot send it to another.
  const bound = `${name}-${checksumOf(target.service).slice(0, 8)}`;
  return { ...about, name: bound, env: target.tokenEnv, noun: 'token', wanted: 'the bot token' };
}
