import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { parseSettings } from '../../settings/file.ts';
import type { Settings } from '../../settings/schema.ts';

// A running engine carries on with the last settings that loaded. So must the commands that stop a post.

const fileIn = (data: string) => join(data, 'last-good-settings.json');

export function rememberSettings(data: string, source: unknown): void {
  const json = JSON.stringify(source);
  if (existsSync(fileIn(data)) && readFileSync(fileIn(data), 'utf8') === json) return;
  writeFileAtomic.sync(fileIn(data), json);
}

/** The settings are first remembered once the database has been made. */
export const hasBeenUsed = (data: string): boolean => existsSync(fileIn(data));

export const recallSettings = (data: string): Settings | undefined =>
  existsSync(fileIn(data)) ? parseSettings(readFileSync(fileIn(data), 'utf8')).settings : undefined;
