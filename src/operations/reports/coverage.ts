import { History } from '../../domain/sameness/history.ts';
import { type Piece, pieceOf, type Traits, traitsOf } from '../../domain/sameness/piece.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { readSnapshot, WHOLE } from '../../store/rows/queue/snapshot.ts';
import { channelsIn } from '../scope.ts';

type Cover = { itemId: string; state: string } | null;
export type Coverage = (story: { addresses: string[]; title: string }) => {
  coveredBy: Cover;
  resembles: Cover;
};

/**
 * Says which published or queued item, if any, already has a story: its source is one of the story's addresses, or it
 * says all that the title does. Failing that, it names one that is much like it.
 */
export async function coverageOf(runtime: Runtime, channelName: string | undefined): Promise<Coverage> {
  const { topics } = runtime.settings;
  const now = runtime.clock.now();
  const shelves: { state: string; pieces: History; channel: Channel }[] = [];
  for (const channel of await channelsIn(runtime, channelName)) {
    const { history, items } = await readSnapshot(
      new Transaction(runtime.store),
      channel,
      topics,
      now,
      WHOLE,
    );
    const queued = items.map((item) => pieceOf(item, channel, now));
    shelves.push(
      { state: 'published', pieces: new History(topics, history), channel },
      { state: 'queued', pieces: new History(topics, queued), channel },
    );
  }
  const within = (window: number) => (piece: Piece) => now - piece.at <= window;

  return ({ addresses: [url = '', ...covers], title }) => {
    const content = { text: title, source: { url }, covers };
    const first = (find: (pieces: History, traits: Traits, channel: Channel) => Piece | undefined): Cover => {
      for (const { state, pieces, channel } of shelves) {
        const piece = find(pieces, traitsOf({ content }, channel), channel);
        if (piece) return { itemId: piece.id, state };
      }
      return null;
    };
    const coveredBy = first(
      (pieces, traits, channel) =>
        pieces.withSource(traits, within(channel.duplicateWindow)) ??
        pieces.siblingOf(traits, within(channel.siblingWindow))?.piece ??
        pieces.repeatedBy(traits, within(channel.duplicateWindow)),
    );
    const resembles = first(
      (pieces, traits, { siblingWindow }) => pieces.resembledBy(traits, within(siblingWindow))?.piece,
    );
    return { coveredBy, resembles: coveredBy ? null : resembles };
  };
}
