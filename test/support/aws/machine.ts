import { definitionSchema } from '../../../src/hosts/local/definition.ts';
import { runState } from '../../../src/hosts/local/stepper.ts';

/**
 * Runs the template's definition a state at a time. An execution gains a `history` of the states it entered,
 * and a `wakeAt` while it waits. One that fails keeps its place, which is where a redrive takes it up.
 */
export function openMachine({ DefinitionString, DefinitionSubstitutions }, invoke) {
  const machine = definitionSchema.parse(
    JSON.parse(DefinitionString.replace(/\$\{(\w+)\}/g, (_, name) => DefinitionSubstitutions[name])),
  );

  return async function step(execution) {
    const { state = machine.StartAt, data = JSON.parse(execution.input) } = execution;
    const entry = { name: state };
    execution.history = [...(execution.history ?? []), entry];
    try {
      const next = await runState({ state, input: data }, { invoke }, machine);
      if ('status' in next) return Object.assign(execution, { error: null, cause: null }, next);
      entry.output = next.input;
      // A Wait state drops milliseconds.
      const wakeAt = Math.floor(next.wakeAt / 1000) * 1000;
      return Object.assign(execution, { state: next.state, data: next.input, wakeAt });
    } catch ({ name: error, message, stack }) {
      return Object.assign(execution, { status: 'FAILED', error, cause: JSON.stringify({ message, stack }) });
    }
  };
}
