// Writes an article to a folder, and is killed just before its nth link, rename or removal.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const [folder, scratch, files, nth] = JSON.parse(process.argv[2]);
let changes = 0;
for (const name of ['linkSync', 'renameSync', 'rmSync']) {
  const real = fs[name];
  fs[name] = (...args) => (++changes === nth ? process.kill(process.pid, 'SIGKILL') : real(...args));
}
syncBuiltinESMExports();
const { writeTogether } = await import('../../src/destinations/folder/write.ts');
writeTogether(folder, scratch, files);
