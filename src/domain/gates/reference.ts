import { referenceOf, referredId, verbOf } from '../items/reference.ts';
import { field, remedy, say, technical } from '../problems/sentence.ts';
import { isOutBefore } from './announces.ts';
import { type Gate, refuse, wait } from './gate.ts';

/** A reply or a repost needs its post. Where that is another item, it waits until that has gone out. */
export const reference: Gate = {
  name: 'reference',
  title: 'without the post that it refers to',
  follows: ({ content }) => referredId(content),
  mayWait: ({ content }) => referredId(content) !== undefined,
  check({ id, content }, { items, now, channel, queue }) {
    const named = referenceOf(content);
    const { addresses, name: network } = channel.rules;
    if (named === undefined || !addresses) return undefined;
    const isItem = referredId(content) !== undefined;
    const names = say`${field(content.repost ? 'repost' : 'replyTo')} names ${isItem ? technical(named, 'a post') : named}`;
    if (!isItem) {
      const words = say`${names}, which is no post on ${network}. ${remedy('own_reference', channel.name)}`;
      return addresses.isPost(named) ? undefined : refuse('other_network', words);
    }

    const item = items.get(named);
    if (!item || named === id)
      return refuse(
        'unknown_post',
        say`${names}, which is no other item. Add that first, or give its address.`,
      );
    const facts = { other: { id: named, state: item.state } };
    if (item.unpublished) return refuse('post_gone', say`${names}, which has been unpublished.`, facts);
    if (item.content.repost)
      return refuse('unknown_post', say`${names}, which is a repost. Name ${item.content.repost}.`, facts);
    if (item.state === 'published' && !item.uri && !item.slotId)
      return refuse('unknown_post', say`${names}, which is history and has no address. Give that.`, facts);
    // Only another channel's slot can race with this one, and not at intake.
    const isOut = item.state === 'published' && (item.channel === channel.name || queue);
    if (isOut || isOutBefore(item, now)) return undefined;
    const words = say`It ${verbOf(content)} ${technical(named, 'another item')}, which is ${item.state} and has not gone out.`;
    return wait('awaits_post', words, facts);
  },
};
