import { placeOf } from '../../destinations/index.ts';
import type { Content, Item } from '../../domain/items/item.ts';
import { referredId, verbOf } from '../../domain/items/reference.ts';
import { type Finding, finding } from '../../domain/problems/finding.ts';
import { remedy, say } from '../../domain/problems/sentence.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import { channelNamed, type Settings } from '../../settings/schema.ts';
import type { Transaction } from '../../store/engine/transaction.ts';
import { readNamed } from './members.ts';

export type Member = Pick<Item, 'id' | 'channel'>;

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
    const members = await this.#membersOf(name);
    const targetOf = ({ channel }: Member) => this.#settings.channels.get(channel)?.destination;
    const onNetwork = members.filter((member) => targetOf(member)?.type === destination.type);
    return (
      members.find(({ channel }) => channel === own) ??
      onNetwork.find((member) => placeOf(targetOf(member) ?? destination) === placeOf(destination)) ??
      onNetwork[0] ??
      asNamed(members, name)
    );
  }

  /** The content with an item's id for each such name. What names nothing is left for the gates to refuse. */
  async resolve(content: Content, channel: Channel, complaints: Finding[]): Promise<Content> {
    const { sequel_to, announces } = content;
    const ids: Partial<Content> = {};
    if (sequel_to) ids.sequel_to = (await this.nearest(sequel_to, channel))?.id ?? sequel_to;
    if (announces) ids.announces = asNamed(await this.#membersOf(announces), announces)?.id ?? announces;
    const named = referredId(content);
    const post = named && (await this.nearest(named, channel));
    if (post) {
      const field = content.repost ? 'repost' : 'replyTo';
      ids[field] = post.id;
      const { rules, removed } = channelNamed(this.#settings, post.channel);
      if (!removed && channel.rules.addresses && rules.name !== channel.rules.name) {
        const words = say`It ${verbOf(content)} ${named}, which goes to ${rules.name} and not to ${channel.rules.name}. ${remedy('own_reference', channel.name)}`;
        complaints.push(finding('other_network', words, { field, other: { id: post.id } }));
      }
    }
    return { ...content, ...ids };
  }

  #membersOf = async (name: string): Promise<Member[]> =>
    this.arriving.get(name) ?? readNamed(this.#tx, name);
}

const asNamed = (members: Member[], name: string) => members.find(({ id }) => id === name) ?? members[0];
