import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type Metafile, type Plugin } from 'esbuild';
import { USAGES } from '../../src/faces/cli/usage/all.ts';

/**
 * Native, or unable to run without their own files. All else is bundled, so a command starts without finding
 * hundreds of small files, and runs the versions that were tested. The package's `dependencies` are these, what
 * they need, and zod for the construct's types. Each is exact, so none can float to a release that drops Node 20.
 */
const LEFT_OUT = ['libsql', 'sharp', 'aws-cdk-lib', 'constructs'];

/** Commands' flags and help come from the operations. Working them out now spares `--help` from loading those. */
const usagesAsData: Plugin = {
  name: 'usages-as-data',
  setup({ onLoad }) {
    onLoad({ filter: /cli[\\/]usage[\\/]all\.ts$/ }, () => ({
      contents: `export const USAGES = ${JSON.stringify(USAGES)};`,
    }));
  },
};

/** string-width takes 25 ms to load, and most tables never call it. What is bundled by `require` loads on first use. */
const lateStringWidth: Plugin = {
  name: 'late-string-width',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^string-width$/, namespace: 'file' }, ({ path, resolveDir }) => ({
      path,
      namespace: 'late',
      pluginData: resolveDir,
    }));
    onLoad({ filter: /./, namespace: 'late' }, ({ pluginData }) => ({
      contents: "export default (...args) => require('string-width').default(...args);",
      resolveDir: pluginData,
    }));
  },
};

/** Writes the command as `main.js`, and chunks that it loads as each command needs them. */
export const bundleCommand = (outdir: string) => bundle('src/faces/cli/main.ts', outdir);

/** Writes the construct for other CDK apps as `index.js`. */
export const bundleConstruct = (outdir: string) => bundle('infra/index.ts', outdir);

async function bundle(entry: string, outdir: string): Promise<void> {
  const { metafile } = await build({
    entryPoints: [entry],
    outdir,
    bundle: true,
    splitting: true,
    platform: 'node',
    target: 'node20.19',
    format: 'esm',
    external: LEFT_OUT,
    plugins: [usagesAsData, lateStringWidth],
    // Bundled CommonJS still calls `require` for Node's own modules.
    banner: {
      js: "import{createRequire as __require_}from'node:module';const require=__require_(import.meta.url);",
    },
    // write-file-atomic names its scratch files with this, which an ES module does not have.
    define: { __filename: 'import.meta.filename' },
    metafile: true,
  });
  writeFileSync(join(outdir, 'LICENSES.txt'), licencesOf(metafile));
}

function licencesOf({ inputs }: Metafile): string {
  const folders = Object.keys(inputs).flatMap(
    (path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  return [...new Set(folders)]
    .flatMap((folder) =>
      readdirSync(folder)
        .filter((name) => /^licen[cs]e/i.test(name))
        .map(
          (name) =>
            `${folder.replace(/.*node_modules\//, '')}\n\n${readFileSync(join(folder, name), 'utf8')}`,
        ),
    )
    .join('\n\n');
}
