import { Failure } from '../../src/domain/errors.ts';
import type { Item } from '../../src/domain/items/item.ts';
import type { Runtime } from '../../src/runtime/runtime.ts';
import { Actor } from './actor.ts';
import { runtimeFor } from './runtime.ts';
import { firstIdOf } from './stock.ts';
import type { World } from './world.ts';

export type Request = (runtime: Runtime) => Promise<object>;

/** For each item that a request names, what must have been true of it at some moment if it is acknowledged. */
export type Effects = Record<string, (item: Item) => boolean>;

/** Makes one request, and holds its answer to G9. It returns the ids that were refused. */
export async function ask(world: World, verb: string, request: Request, effects: Effects = {}) {
  const { journal, site } = world;
  const mirrors = site.worlds.map(({ mirror }) => mirror);
  const actor = new Actor(world, `user: ${verb}`, { isUser: true });
  const before = mirrors.flatMap(({ items }) => [...items.values()]);
  const from = mirrors.map(({ versions }) => versions.length);
  journal.note(actor.name, `Asked. ${Object.keys(effects).join(' ')}`);

  const answer = await actor.run(() =>
    request(runtimeFor(actor)).catch((error: unknown) => {
      if (error instanceof Failure && error.kind === 'refused') return error;
      throw error;
    }),
  );
  const outcome = answer instanceof Failure ? 'refused' : answer ? 'done' : 'unanswered';
  journal.count(`requests: ${verb}, ${outcome}`);
  journal.note(actor.name, answer instanceof Failure ? `Refused. ${answer.problems[0]?.message}` : outcome);
  if (answer instanceof Failure) {
    journal.check('G9', !actor.lastWrite, `A refused ${verb} wrote something.`);
    return answer.problems.flatMap(({ itemId = '' }) => (itemId in effects ? itemId : []));
  }
  const seen = [...before, ...mirrors.flatMap(({ versions }, index) => versions.slice(from[index]))];
  for (const [id, holds] of answer ? Object.entries(effects) : []) {
    // A change to an evergreen that has just gone out is made to its return.
    const isMeant = (item: Item) =>
      item.id === id || (item.origin?.turn && firstIdOf(item.id) === firstIdOf(id));
    const isStored = seen.some((item) => isMeant(item) && holds(item));
    journal.check('G9', isStored, `An acknowledged ${verb} of ${id} was never stored.`);
  }
  return [];
}
