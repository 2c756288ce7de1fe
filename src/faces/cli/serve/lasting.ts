import type { Runtime } from '../../../runtime/runtime.ts';
import type { Session } from '../session.ts';

// What the commands that run until they are stopped have in common.

/** The runtime as it now stands. The settings may be edited, or deployed again, while the command runs. */
export async function currentRuntime({ runtime, stack }: Session): Promise<Runtime> {
  if (!stack) return runtime;
  const { deployedSettings } = await import('../../../hosts/aws/admin/stack.ts');
  return { ...runtime, settings: await deployedSettings(stack, runtime.clock) };
}

/** Only the first signal is caught, so a second one ends the process at once. That is safe too. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop.abort());
  return stop.signal;
}
