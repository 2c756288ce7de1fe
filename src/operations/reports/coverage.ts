import { History } from '../../domain/sameness/history.ts';
import { pieceOf, traitsOf } from '../../domain/sameness/piece.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { readSnapshot } from '../../store/rows/snapshot.ts';
import { channelsIn } from '../scope.ts';

type Coverage = (story: { url: string; title: string }) => { itemId: string; state: string } | undefined;

/** Says which published or queued item, if any, already has a story: the same source, or nearly its title. */
export async function coverageOf(runtime: Runtime, channelName: string | undefined): Promise<Coverage> {
  const { topics } = runtime.settings;
  const now = runtime.clock.now();
  const shelves: { state: string; history: History; since: number }[] = [];
  for (const channel of await channelsIn(runtime, channelName)) {
    const { history, items } = await readSnapshot(new Transaction(runtime.store), channel, topics, now);
    const queued = items.map((item) => pieceOf(item, now));
    const since = now - channel.siblingWindow;
    shelves.push(
      { state: 'published', history: new History(topics, history), since },
      { state: 'queued', history: new History(topics, queued), since },
    );
  }
  return ({ url, title }) => {
    const traits = traitsOf({ text: title, source: { url } });
    for (const { state, history, since } of shelves) {
      const piece = history.withSource(traits) ?? history.siblingsOf(traits, since).next().value?.piece;
      if (piece) return { itemId: piece.id, state };
    }
    return undefined;
  };
}
