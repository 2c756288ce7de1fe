import { placeOf } from '../../destinations/index.ts';
import type { Content, Item } from '../../domain/items/item.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import type { Settings } from '../../settings/schema.ts';
import type { Transaction } from '../../store/engine/transaction.ts';
import { readNamed } from './members.ts';

export type Member = Pick<Item, 'id' | 'channel'>;

const NAMING = ['sequel_to', 'announces'] as const;

/** A row may name a cross-post, or any item of one, and mean the item that is nearest to its own channel. */
export class References {
  /** The items of the same request, which are not stored yet, by every name that stands for them. */
  readonly arriving = new Map<string, Member[]>();
  readonly #tx: Transaction;
  readonly #settings: Settings;

  constructor(tx: Transaction, settings: Settings) {
    this.#tx = tx;
    this.#settings = settings;
  }

  /** The one in the channel itself, or else on its account, or else on its network, or else the one named. */
  async nearest(name: string, { name: own, destination }: Channel): Promise<Member | undefined> {
    const members = this.arriving.get(name) ?? (await readNamed(this.#tx, name));
    const targetOf = ({ channel }: Member) => this.#settings.channels.get(channel)?.destination;
    const onNetwork = members.filter((member) => targetOf(member)?.type === destination.type);
    return (
      members.find(({ channel }) => channel === own) ??
      onNetwork.find((member) => placeOf(targetOf(member) ?? destination) === placeOf(destination)) ??
      onNetwork[0] ??
      members.find(({ id }) => id === name) ??
      members[0]
    );
  }

  /** The content with an item's id for each such name. What names nothing is left for the gates to refuse. */
  async resolve(content: Content, channel: Channel): Promise<Content> {
    let resolved = content;
    for (const name of NAMING) {
      const given = content[name];
      const member = given && (await this.nearest(given, channel));
      if (member && member.id !== given) resolved = { ...resolved, [name]: member.id };
    }
    return resolved;
  }
}
