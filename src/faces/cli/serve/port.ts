import { InvalidArgumentError } from 'commander';
import { Failure, messageOf } from '../../../domain/errors.ts';
import type { Definition } from '../define.ts';

const DEFAULT_PORT = 7568;

function asPort(value: string): number {
  if (/^\d{1,5}$/.test(value) && Number(value) <= 65_535) return Number(value);
  throw new InvalidArgumentError('Give a number from 0 to 65535.');
}

export const PORT_OPTION: Definition<object>['options'] = {
  '--port <n>': [
    `the console's port on 127.0.0.1, or 0 for any (default: ${DEFAULT_PORT} if it is free)`,
    asPort,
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
