import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { dataFolder, makeDataFolder } from './data-folder.ts';

// A note of where this folder was deployed, so that a command can tell without asking AWS.

const noteSchema = z.object({ stackName: z.string(), region: z.string(), account: z.string().optional() });
export type Note = z.infer<typeof noteSchema>;

const fileIn = (dir: string) => join(dataFolder(dir), 'deployed.json');

export function rememberDeployment(dir: string, note: Note): void {
  makeDataFolder(dir);
  writeFileSync(fileIn(dir), JSON.stringify(note));
}

export const forgetDeployment = (dir: string): void => rmSync(fileIn(dir), { force: true });

/** A note that cannot be read counts as none. */
export function recallDeployment(dir: string): Note | undefined {
  try {
    return noteSchema.parse(JSON.parse(readFileSync(fileIn(dir), 'utf8')));
  } catch {
    return undefined;
  }
}
