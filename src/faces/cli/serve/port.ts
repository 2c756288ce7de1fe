import { Failure, messageOf } from '../../../domain/errors.ts';
import type { Flags } from '../usage/usage.ts';

const DEFAULT_PORT = 7568;

export const PORT_FLAG: Flags = {
  '--port <n>': [
    `the console's port on 127.0.0.1, or 0 for any (default: ${DEFAULT_PORT} if it is free)`,
    'port',
  ],
};

/** A port that was asked for must be had. The default one gives way to any that is free. */
export async function onPort<T>(port: number | undefined, listen: (port: number) => Promise<T>): Promise<T> {
  try {
    return await (port === undefined ? listen(DEFAULT_PORT).catch(() => listen(0)) : listen(port));
  } catch (error) {
    throw new Failure(
      'usage',
      `The console cannot listen (${messageOf(error)}). Give another --port, or 0 for any that is free.`,
    );
  }
}
