import { fstatSync, writeFileSync } from 'node:fs';
import type { Output } from './terminal.ts';

/** The process's standard output, which remembers the first error that lost some of it. */
export function standardOutput(): Output {
  const { stdout } = process;
  let lost: unknown;
  // A reader such as `head` may stop listening. That is no failure, and must not cut a write to the store short.
  stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') lost ??= error;
  });
  // Node's stream for a file says nothing of a write that the disk took only in part.
  const isFile = fstatSync(stdout.fd).isFile();
  return {
    isTTY: stdout.isTTY,
    hasColors: stdout.hasColors?.bind(stdout),
    write(text) {
      if (!isFile) return stdout.write(text);
      try {
        return writeFileSync(stdout.fd, text);
      } catch (error) {
        lost ??= error;
      }
    },
    async lost() {
      // The callback comes after the earlier writes have ended, and an error's event on the tick after that.
      if (!isFile) await new Promise((resolve) => stdout.write('', () => setImmediate(resolve)));
      return lost;
    },
  };
}
