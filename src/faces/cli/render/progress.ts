import type { Runtime } from '../../../runtime/runtime.ts';
import type { Output } from '../terminal.ts';

const LONG_FROM_STEPS = 1000;
const LONG_FROM_MS = 1000;
const CLEAR_LINE = '\r\u001b[K';

/** Shows how far long work has come, on one line that is gone when it ends. A log or a pipe gets nothing. */
export async function withProgress<T>(
  output: Output,
  work: (progress?: Runtime['progress']) => Promise<T>,
): Promise<T> {
  if (!output.isTTY) return work();
  const started = performance.now();
  let shown = '';
  try {
    return await work((stage, done, total) => {
      if (total < LONG_FROM_STEPS && !shown && performance.now() - started < LONG_FROM_MS) return;
      const line = `${stage}: ${Math.floor((100 * done) / (total || 1))}%`;
      if (line !== shown) output.write(CLEAR_LINE + line);
      shown = line;
    });
  } finally {
    if (shown) output.write(CLEAR_LINE);
  }
}
