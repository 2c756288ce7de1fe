import { existsSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bundleConsole } from '../dev/scripts/bundle-console.ts';
import { Failure } from '../src/domain/errors.ts';
import { readSettings, SETTINGS_FILE } from '../src/settings/file.ts';
import { bundleFunctions } from './bundle.ts';
import { checkDeployable } from './deployable.ts';

const dir = existsSync(SETTINGS_FILE) ? '.' : fileURLToPath(new URL('example', import.meta.url));
const file = relative('.', join(dir, SETTINGS_FILE));

try {
  const { source, settings } = readSettings(dir);
  checkDeployable(source);
  // The CDK takes a second or two to load, so a refusal comes first.
  const { App } = await import('aws-cdk-lib');
  const { addCheckers } = await import('./checkers.ts');
  const { SlotlineStack } = await import('./stack.ts');
  // The `cdk` command sets this variable when it is the one running the app.
  const app = new App({ outdir: process.env.CDK_OUTDIR ?? 'cdk.out' });
  addCheckers(app);
  // Bundled afresh, since dist/ may be older than the source.
  const bundles = join(app.outdir, 'functions');
  await Promise.all([
    bundleFunctions(bundles),
    settings.aws.console && bundleConsole(resolve(app.outdir, 'console')),
  ]);
  const { templateFile } = new SlotlineStack(app, 'Slotline', { settings: source, bundles });
  app.synth();
  console.log(`Wrote ${relative('.', join(app.outdir, templateFile))} for ${file}.`);
} catch (error) {
  if (!(error instanceof Failure)) throw error;
  for (const { row, message } of error.problems) console.error(`${file}${row ? `:${row}` : ''}: ${message}`);
  process.exitCode = 2;
}
