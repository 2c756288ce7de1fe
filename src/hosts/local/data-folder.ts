import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const dataFolder = (dir: string): string => join(dir, '.slotline');

export const databaseFile = (dir: string): string => join(dataFolder(dir), 'slotline.db');

/** It holds logins, so it is for its owner alone and stays out of version control. */
export function makeDataFolder(dir: string): void {
  const data = dataFolder(dir);
  if (mkdirSync(data, { recursive: true, mode: 0o700 })) writeFileSync(join(data, '.gitignore'), '*\n');
}
