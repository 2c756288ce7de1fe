import { KINDS } from '../destinations/index.ts';
import type { Finding } from '../domain/problems/finding.ts';
import type { Channel } from '../domain/schedule/channel.ts';
import { squash } from '../domain/text/spelling.ts';
import { unknownField } from './fields/common.ts';

// Other tools post one file to several social networks, and say in each row which it is for.

const namesOf = (all: Pick<Channel, 'rules'>[]) => [
  ...new Set(all.flatMap(({ rules }) => (rules.publishes === 'posts' ? rules.name : []))),
];

/** The networks that these channels post to. For a folder or a webhook, any that Slotline posts to will do. */
export function networksOf(channels: Pick<Channel, 'rules'>[] = []): string[] {
  const names = namesOf(channels);
  return names.length > 0 ? names : namesOf([...KINDS.values()]);
}

/** The form in which names of networks are compared. */
export const networkKey = (words: string): string => squash(words).replace('bsky', 'bluesky');

/** Whether a row's list of networks is empty, or has one of `networks`. */
export const isFor = (list: string, networks: string[]): boolean =>
  /^$|^(all|every)/i.test(list) || networks.some((name) => networkKey(list).includes(networkKey(name)));

const listsIn = (data: unknown) =>
  Object.entries(data ?? {}).flatMap(([name, list]) =>
    /^(platform|network)s?$/i.test(name) ? { name, list: String(list ?? '') } : [],
  );

/** The networks that a JSON row says it is for. */
export const networksIn = (data: unknown): string => listsIn(data)[0]?.list ?? '';

/** A JSON row is not left out as a table's is, since it may be the only one. */
export const complaintsOfNetwork = (data: unknown, channel: Channel): Finding[] =>
  listsIn(data).flatMap(({ name, list }) =>
    isFor(list, networksOf([channel]))
      ? []
      : unknownField(name, 'It names only other networks. Take the row out, or remove the field.'),
  );
