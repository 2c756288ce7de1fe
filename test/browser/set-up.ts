import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundleConsole } from '../../dev/scripts/bundle-console.ts';

/** Bundles the console as it is now, so that no test depends on an earlier build. */
export default async function setUp(project) {
  const dir = mkdtempSync(join(tmpdir(), 'slotline-console-'));
  await bundleConsole(dir);
  project.provide('consoleDir', dir);
  return () => rmSync(dir, { recursive: true, force: true });
}
