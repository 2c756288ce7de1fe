import { Failure, type Problem } from '../../domain/errors.ts';
import type { Item } from '../../domain/items/item.ts';
import type { Review, Strictness } from '../../domain/planning/review.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import type { Entry } from '../../intake/entry.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { transact, type Work } from '../../runtime/work.ts';
import { tidyTally } from '../../store/rows/queue/recount.ts';
import { planSlots } from '../channels/plan-slots.ts';
import { type ItemView, itemView } from '../views.ts';
import { type Effects, effectsOnAnnouncements } from './announcements.ts';
import { type MovedView, movedView } from './moved.ts';
import { Proposal } from './proposal.ts';
import { Turn } from './turn.ts';

/** One request's proposals, a channel each. If anything in it is refused, nothing is written. */
export class Batch {
  readonly work: Work;
  readonly proposals = new Map<string, Proposal>();
  readonly #turn: Turn;
  readonly #problems: Problem[] = [];
  readonly #origins = new Map<string | undefined, Entry['origin']>();
  readonly #reviews = new Map<string, Review>();
  #effects: Effects[] = [];

  constructor(work: Work, turn: Turn) {
    this.work = work;
    this.#turn = turn;
    turn.begin();
  }

  async proposalFor(channel: Channel): Promise<Proposal> {
    if (!this.proposals.has(channel.name)) await this.#turn.waitFor(channel.name);
    const proposal = this.proposals.get(channel.name) ?? (await Proposal.open(this.work, channel));
    this.proposals.set(channel.name, proposal);
    return proposal;
  }

  /** Lets a problem with the entry's item name its file and row. */
  trace({ id, origin }: Entry): void {
    if (!this.#origins.has(id)) this.#origins.set(id, origin);
  }

  refuse(problem: Problem): void {
    this.#problems.push(problem);
  }

  /** Reviews and writes, or throws every problem at once. It returns the warnings. */
  async submit(options: Strictness & { atomic?: boolean } = {}): Promise<Problem[]> {
    for (const [name, proposal] of this.proposals)
      this.#reviews.set(name, await proposal.review(options, (id) => this.#find(id)));
    const reviews = [...this.#reviews.values()];
    const problems = this.#located([...this.#problems, ...reviews.flatMap((review) => review.problems)]);
    if (problems.length > 0) throw new Failure('refused', problems);
    const changed = [...this.proposals.values()].flatMap((proposal) => proposal.changed);
    this.#effects = [...reviews, ...(await effectsOnAnnouncements(this.work, this.#reviews, changed))];
    // A cross-post is for all or none. So the first commit answers for each of its channels, and the rest follow.
    const boundTo: string[] = [];
    for (const [name, proposal] of this.proposals) {
      if (!this.work.hasRoom() || !proposal.changed.some(({ group }) => group)) continue;
      proposal.bind();
      boundTo.push(name);
    }
    for (const proposal of this.proposals.values()) await proposal.write({ ...options, boundTo });
    return this.#located(this.#effects.flatMap(({ warnings }) => warnings));
  }

  /** The item as the submitted batch leaves it. */
  view(item: Item): ItemView {
    return itemView(
      this.proposals.get(item.channel)?.find(item.id) ?? item,
      this.work.runtime,
      this.#reviews.get(item.channel)?.plan,
    );
  }

  /** The other items that the submitted batch gives another time. */
  moved(): MovedView {
    return movedView(this.#effects);
  }

  #find(id: string): Item | undefined {
    return [...this.proposals.values()].map((proposal) => proposal.find(id)).find(Boolean);
  }

  #located(problems: Problem[]): Problem[] {
    return problems
      .map((problem) => ({
        ...this.#origins.get(this.#find(problem.itemId ?? '')?.origin?.id ?? problem.itemId),
        ...problem,
      }))
      .sort((a, b) => (a.file ?? '').localeCompare(b.file ?? '') || (a.row ?? 0) - (b.row ?? 0));
  }
}

/** Builds and submits a batch, from the start again if the queue changes meanwhile. */
export async function inBatch<T>(runtime: Runtime, build: (batch: Batch) => Promise<T>): Promise<T> {
  const turn = new Turn(runtime);
  const [result, batch] = await transact(runtime, async (work) => {
    const batch = new Batch(work, turn);
    return [await build(batch), batch] as const;
  }).finally(() => turn.giveBack());
  await replan(
    runtime,
    [...batch.proposals.values()].map(({ snapshot }) => snapshot.channel),
  );
  return result;
}

/** Gives new pins their slots now. The change itself is stored, so if this fails the keeper makes it good. */
export async function replan(runtime: Runtime, channels: Channel[]): Promise<void> {
  for (const channel of channels) {
    const tidy = () => tidyTally(runtime.store, channel.name);
    await planSlots({ ...runtime, actor: undefined }, channel)
      .then(tidy)
      .catch((error: unknown) =>
        runtime.observer.error(
          `The change is stored, but the slots of ${channel.name} are left to the keeper.`,
          error,
        ),
      );
  }
}
