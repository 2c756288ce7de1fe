import type { Secrets } from '../../domain/ports.ts';
import type { Database } from '../../store/engine/sqlite.ts';

/** Passwords come from the environment and are never stored. Logins are kept apart from the store's rows. */
export function localSecrets(db: Database, env: NodeJS.ProcessEnv): Secrets {
  db.exec('CREATE TABLE IF NOT EXISTS secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID');
  const read = db.prepare('SELECT value FROM secrets WHERE name = ?').raw();
  const write = db.prepare('INSERT OR REPLACE INTO secrets VALUES (?, ?)');
  const credential: Secrets['credential'] = async ({ env: variable, wanted, owner }) => {
    const found = env[variable]?.trim();
    return found ? { found } : { missing: `Set ${variable} to ${wanted} of ${owner}.` };
  };
  return {
    credential,
    read: async (name) => (read.get(name) as [string] | undefined)?.[0],
    async write(name, value) {
      write.run(name, value);
    },
  };
}
