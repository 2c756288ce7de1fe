import { type Finding, finding } from '../../domain/problems/finding.ts';
import { field, remedy, say } from '../../domain/problems/sentence.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import { complaintsOf } from '../fields/common.ts';
import { isFor, networksIn, networksOf } from '../networks.ts';
import { rowSchema } from '../row.ts';

export interface Choice {
  /** The row as it came. */
  data: unknown;
  /** The row's fields, under their proper names. */
  values: Record<string, unknown>;
  /** The channel, or the channels with commas between, of a row that names none. */
  fallback?: string;
  /** Of a table's row: the social networks that it says it is for, which may be none. */
  networks?: string;
}

const naming = rowSchema.pick({ channel: true, channels: true });

/** No channel's name has a comma or a space. */
export const channelNamesIn = (list: string): string[] => list.split(/[\s,;|]+/).filter(Boolean);

/** The channels that a row goes to. With more than one, it is a cross-post. */
export function channelsOf(
  { data, values, fallback, networks = networksIn(data) }: Choice,
  all: Map<string, Channel>,
  complaints: Finding[],
): Channel[] {
  const unknown = (cause: string) => {
    const words = say`${cause}. ${remedy('name_channel')} ${[...all.keys()].slice(0, 20).join(', ')}.`;
    complaints.push(finding('unknown_channel', words, { field: values.channels ? 'channels' : 'channel' }));
    return [];
  };
  const { data: own, error } = values.channel || values.channels ? naming.safeParse(values) : { data: {} };
  complaints.push(...complaintsOf(error));
  if (!own) return [];
  if (own.channel && own.channels)
    complaints.push(finding('field_twice', say`Give either ${field('channel')} or ${field('channels')}.`));

  const named = own.channels?.join() ?? own.channel;
  const names = new Set(channelNamesIn(named ?? fallback ?? (all.size === 1 ? [...all.keys()].join() : '')));
  if (names.size === 0) return unknown('No channel is named');
  const stranger = [...names].find((name) => !all.has(name));
  if (stranger !== undefined) {
    const successor = [...all.values()].find(({ formerly }) => formerly.includes(stranger));
    return unknown(
      `There is no channel called "${stranger}"${successor ? `: it is now ${successor.name}` : ''}`,
    );
  }
  const channels = [...names].flatMap((name) => all.get(name) ?? []);
  if (channels.length === 1) return channels;
  // Of the channels that a whole file is for, a row goes to those on its own networks.
  const wanted = channels.filter((channel) => named === undefined && isFor(networks, networksOf([channel])));
  return wanted.length > 0 ? wanted : channels;
}
