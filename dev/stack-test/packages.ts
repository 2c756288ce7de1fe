import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const LAST_RELEASE = '9f8f993';
const root = fileURLToPath(new URL('../..', import.meta.url));

const npm = (cwd: string, ...args: string[]) =>
  execFileSync('npm', args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

/** Installs a package in an empty project, as a user would, and gives the package's folder. */
function install(project: string, source: string): string {
  mkdirSync(project, { recursive: true });
  writeFileSync(join(project, 'package.json'), '{"private": true}');
  npm(project, 'install', source);
  return join(project, 'node_modules/slotline');
}

export function installCheckout(folder: string): string {
  mkdirSync(folder, { recursive: true });
  const [{ filename }] = JSON.parse(npm(root, 'pack', '--json', '--pack-destination', folder));
  return install(join(folder, 'current'), join(folder, filename));
}

/** From this checkout's own history. npm builds a package that it takes from git. */
export const installLastRelease = (folder: string): string =>
  install(join(folder, 'earlier'), `git+${pathToFileURL(root).href}#${LAST_RELEASE}`);

export const commandIn = (packageFolder: string): string => resolve(packageFolder, 'dist/cli/main.js');
