import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/browser/**', 'test/sites/**'],
    // Test files share their worker's modules, so the reference PDS is loaded once per worker.
    isolate: false,
    // One more than two cores, since tests spend part of their time waiting on the PDS and on child processes.
    maxWorkers: 3,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    env: {
      AWS_EC2_METADATA_DISABLED: 'true',
      // The crash tests start the same source dozens of times.
      NODE_COMPILE_CACHE: join(import.meta.dirname, 'node_modules/.cache/node'),
    },
  },
});
