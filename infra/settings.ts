import { readFileSync, statSync } from 'node:fs';
import { parseSettings, readSettings } from '../src/settings/file.ts';
import { type Settings, settingsSchema } from '../src/settings/schema.ts';
import { withoutSecrets } from '../src/settings/withheld.ts';
import { checkDeployable } from './deployable.ts';

const readPath = (path: string) =>
  statSync(path).isDirectory() ? readSettings(path) : parseSettings(readFileSync(path, 'utf8'));

/** Takes a path or the settings themselves, and refuses what cannot be deployed. What it gives holds no secret. */
export function deployableSettings(given: unknown): { source: unknown; settings: Settings } {
  const written = typeof given === 'string' ? readPath(given).source : given;
  checkDeployable(written);
  const source = withoutSecrets(written, settingsSchema.parse(written));
  return { source, settings: settingsSchema.parse(source) };
}
