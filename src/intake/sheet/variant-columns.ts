import type { Channel } from '../../domain/schedule/channel.ts';
import { squash } from '../../domain/text/spelling.ts';
import { networkKey } from '../networks.ts';
import { type Column, columnsOf } from './columns.ts';

export type Named = Pick<Channel, 'name' | 'rules'>;

/** The fields that a column can give for one channel alone. */
const MAY_DIFFER = [
  'text',
  'thread',
  'at',
  'plannedFor',
  'category',
  'spoiler',
  'visibility',
  'replyTo',
  'repost',
];

const SPELT_OUT = /^variants?\.([\w-]+)(?:\.(\w+))?$/i;

function fieldIn(words: string): string | undefined {
  const [{ role = '' } = {}] = columnsOf([words.replace(/^(for|on)|(for|on)$/, '') || words]);
  return MAY_DIFFER.includes(role) ? role : undefined;
}

/** What a column such as "toots text", "Text (Bluesky)" or "variants.toots.text" gives, and for which channels. */
export function variantOf({ name: heading, key }: Column, all: Named[]): Column['variant'] {
  const [, channel, spelt = 'text'] = SPELT_OUT.exec(heading.trim()) ?? [];
  if (channel) return { channels: [channel], field: fieldIn(spelt) ?? spelt };
  const plain = networkKey(key);
  const beside = (name: string) => {
    const own = networkKey(squash(name));
    if (plain === own) return undefined;
    if (plain.startsWith(own)) return fieldIn(plain.slice(own.length));
    return plain.endsWith(own) ? fieldIn(plain.slice(0, -own.length)) : undefined;
  };
  // A channel's own name counts before its network's.
  for (const nameOf of [({ name }: Named) => name, ({ rules }: Named) => rules.name]) {
    const [first, ...others] = all.filter((each) => beside(nameOf(each)));
    const field = first && beside(nameOf(first));
    if (field) return { channels: [first, ...others].map(({ name }) => name), field };
  }
  return undefined;
}
