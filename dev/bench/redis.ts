import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { freePort, LOOPBACK } from '../sandbox/loopback.ts';
import { tempFolder } from './command.ts';

const SERVER = '/usr/bin/redis-server';

/** Starts a throwaway server on loopback only. Like Slotline, it acknowledges a write once that is on the disk. */
export async function startRedis() {
  if (!existsSync(SERVER)) {
    throw new Error("It needs Debian's Redis. Install it with `sudo apt-get install redis-server`.");
  }
  const [port, password] = [await freePort(), randomBytes(16).toString('hex')];
  const server = spawn(SERVER, ['-'], { cwd: tempFolder(), env: {}, stdio: ['pipe', 'pipe', 'inherit'] });
  const stop = () => {
    process.off('exit', stop);
    server.kill('SIGKILL');
  };
  process.prependListener('exit', stop);
  server.stdin.end(
    `bind ${LOOPBACK}\nport ${port}\nrequirepass ${password}\nsave ""\nappendonly yes\nappendfsync always\n`,
  );
  for await (const line of createInterface({ input: server.stdout })) {
    if (!line.includes('Ready to accept connections')) continue;
    const version = /v=(\S+)/.exec(execFileSync(SERVER, ['--version'], { encoding: 'utf8' }))?.[1];
    return { connection: { host: LOOPBACK, port, password }, version, stop };
  }
  throw new Error('Redis did not start.');
}
