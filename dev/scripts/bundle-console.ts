import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

/** Writes the console's four files. It needs nothing else at run time but the API. */
export async function bundleConsole(outdir: string): Promise<void> {
  await build({
    absWorkingDir: fileURLToPath(new URL('../..', import.meta.url)),
    entryPoints: [
      { in: 'console/main.tsx', out: 'console' },
      { in: 'console/styles/index.css', out: 'console' },
      { in: 'console/index.html', out: 'index' },
      { in: 'console/icon.svg', out: 'icon' },
    ],
    loader: { '.html': 'copy', '.svg': 'copy' },
    inject: ['console/buffer.ts'],
    tsconfig: 'console/tsconfig.json',
    // The first of each to have `light-dark()` and `Intl.Segmenter`.
    target: ['chrome123', 'firefox125', 'safari17.5'],
    format: 'esm',
    bundle: true,
    minify: true,
    outdir,
  });
}
