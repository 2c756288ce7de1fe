import type { Problem } from '../../domain/errors.ts';
import type { Finding } from '../../domain/problems/finding.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import { complaintsOfNetwork } from '../networks.ts';
import { parseRow, type Row } from '../row.ts';
import { type Choice, channelsOf } from './channels.ts';
import { withQuotesAsLinks } from './quotes.ts';
import { readVariants, withVariant } from './variants.ts';

/** A row as one of its channels gets it. There is none if it cannot be read there. */
interface InChannel {
  channel: Channel;
  row?: Row;
  complaints: Finding[];
}

/** Takes a row apart into one for each of its channels. `complaints` are for what is wrong with it as a whole. */
export function rowsByChannel(choice: Choice, all: Map<string, Channel>, complaints: Finding[]): InChannel[] {
  const { channel: _, channels: __, variants: given, ...shared } = choice.values;
  const channels = channelsOf(choice, all, complaints);
  if (channels.length === 0) {
    // One refusal lists all that is wrong with it.
    if (!given) parseRow(shared, complaints);
    return [];
  }
  const names = channels.map(({ name }) => name);
  // A table has a column for a channel's text whether or not each row goes there.
  const variants = readVariants(given, choice.networks === undefined ? names : [...all.keys()], complaints);
  return channels.map((channel) => {
    const own = complaintsOfNetwork(choice.data, channel);
    const row = parseRow(withVariant(shared, variants.get(channel.name)), own);
    return { channel, row: row && withQuotesAsLinks(row, channel, channels), complaints: own };
  });
}

/** A complaint that every channel has is listed once. Any other names its channel. */
export function sharedAndOwn(rows: InChannel[]): Problem[] {
  const isShared = ({ message }: Finding) =>
    rows.every(({ complaints }) => complaints.some((other) => other.message === message));
  return rows.flatMap(({ channel, complaints }, index) =>
    complaints.flatMap((complaint) => {
      if (!isShared(complaint)) return { ...complaint, channel: channel.name };
      return index === 0 ? complaint : [];
    }),
  );
}
