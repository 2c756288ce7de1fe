import { Failure } from '../../domain/errors.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import type { ItemView } from '../views.ts';

/**
 * No slot is forecast for an item that awaits approval. So that a dry run can still say where each would land,
 * `rehearse` is run again as if no channel asked for any. It gives the times by id.
 */
export async function timesOnceApproved(
  runtime: Runtime,
  items: ItemView[],
  rehearse: (runtime: Runtime) => Promise<{ items: ItemView[] }>,
): Promise<Map<string, string | null>> {
  const { settings } = runtime;
  const waiting = new Set(
    items.flatMap(({ id, channel, state, approved }) =>
      state === 'queued' && !approved && settings.channels.get(channel)?.approval ? id : [],
    ),
  );
  if (waiting.size === 0) return new Map();
  const channels = new Map(
    [...settings.channels].map(([name, each]) => [name, { ...each, approval: false }]),
  );
  const rehearsed = await rehearse({ ...runtime, settings: { ...settings, channels } }).catch(
    (error: unknown) => {
      if (error instanceof Failure && error.kind === 'refused') return { items: [] };
      throw error;
    },
  );
  return new Map(
    rehearsed.items.flatMap(({ id, predictedAt }) => (waiting.has(id) ? [[id, predictedAt]] : [])),
  );
}
