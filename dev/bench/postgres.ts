import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chownSync, globSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { freePort, LOOPBACK } from '../sandbox/loopback.ts';
import { tempFolder } from './command.ts';

/** Starts a throwaway cluster with PostgreSQL's default settings, on loopback only. */
export async function startPostgres(): Promise<{ url: string; version: string; stop(): void }> {
  const installed = globSync('/usr/lib/postgresql/*/bin/initdb').sort().at(-1);
  if (!installed) {
    throw new Error("It needs Debian's PostgreSQL. Install it with `sudo apt-get install postgresql`.");
  }
  const cwd = tempFolder();
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: postgresId('-u'), gid: postgresId('-g') } : undefined;
  if (user) chownSync(cwd, user.uid, user.gid);
  const tool = (name: string, ...args: string[]) =>
    execFileSync(join(dirname(installed), name), args, { cwd, ...user, env: {}, encoding: 'utf8' });

  const password = randomBytes(16).toString('hex');
  writeFileSync(join(cwd, 'password'), password);
  tool('initdb', '-D', 'data', '-U', 'bench', '-E', 'UTF8', '-A', 'scram-sha-256', '--pwfile=password');
  const port = await freePort();
  tool('pg_ctl', 'start', '-D', 'data', '-l', 'log', '-o', `-h ${LOOPBACK} -p ${port} -k ''`);
  const stop = () => {
    process.off('exit', stop);
    tool('pg_ctl', 'stop', '-D', 'data', '-m', 'immediate');
  };
  process.prependListener('exit', stop);
  const version = tool('postgres', '--version').trim();
  return { url: `postgres://bench:${password}@${LOOPBACK}:${port}/postgres`, version, stop };
}

const postgresId = (flag: string) => Number(execFileSync('id', [flag, 'postgres'], { encoding: 'utf8' }));
