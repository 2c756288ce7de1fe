import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const SOURCES = fileURLToPath(new URL('../functions', import.meta.url));
const CREDENTIALS = fileURLToPath(new URL('../src/hosts/aws/role-credentials.ts', import.meta.url));

/**
 * A cold start grows with the bundle, and dispatch has only a few seconds for one. The keeper also carries the repeat
 * rules. The other functions carry sharp or the parsers of pages and feeds, and no send waits for them to start.
 */
const MAX_BYTES: Record<string, number> = { select: 1_000_000, dispatch: 1_000_000, keeper: 1_200_000 };

/** Writes `<outdir>/<name>/index.mjs` for each file in functions/, and gives each one's size in bytes. */
export async function bundleFunctions(outdir: string): Promise<Record<string, number>> {
  const names = readdirSync(SOURCES)
    .filter((file) => file.endsWith('.ts'))
    .map((file) => basename(file, '.ts'));
  await build({
    entryPoints: names.map((name) => ({ in: join(SOURCES, `${name}.ts`), out: `${name}/index` })),
    outdir,
    outExtension: { '.js': '.mjs' },
    // The SDK too, so that what runs is the version that was tested and not the runtime's own.
    bundle: true,
    minify: true,
    platform: 'node',
    target: 'node24',
    format: 'esm',
    // Only the SDK's ES modules let unused commands be dropped.
    mainFields: ['module', 'main'],
    alias: { '@aws-sdk/credential-provider-node': CREDENTIALS },
    // Bundled CommonJS still calls `require` for Node's own modules.
    banner: { js: "import{createRequire}from'node:module';const require=createRequire(import.meta.url);" },
  });
  const sizes = names.map((name) => [name, statSync(join(outdir, name, 'index.mjs')).size] as const);
  for (const [name, bytes] of sizes) {
    const most = MAX_BYTES[name] ?? Number.POSITIVE_INFINITY;
    if (bytes >= most)
      throw new Error(`functions/${name}.ts bundles to ${bytes} bytes. Bring it under ${most}.`);
  }
  return Object.fromEntries(sizes);
}
