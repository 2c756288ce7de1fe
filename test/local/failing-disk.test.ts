import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../src/store/engine/sqlite.ts';
import { openCli } from '../support/cli.ts';

const MAIN = fileURLToPath(new URL('../../src/faces/cli/main.ts', import.meta.url));
const NOBODY = 65534;
const TEXT = 'All the news that fits. '.repeat(200);

/** A folder with one item, whose database no process has open. A crash leaves the item in the log. */
async function stocked({ crashed = false } = {}) {
  const cli = openCli();
  const [data, copy] = [join(cli.cwd, '.slotline'), join(cli.cwd, 'copy')];
  const file = join(data, 'slotline.db');
  await cli.slotline('add', TEXT, '--id', 'a');
  if (!crashed) openDatabase(file).exec('PRAGMA wal_checkpoint(TRUNCATE)');
  cpSync(data, copy, { recursive: true, filter: (name) => !(crashed ? /-shm$/ : /-(shm|wal)$/).test(name) });
  rmSync(data, { recursive: true });
  renameSync(copy, data);

  /** The real command, in a process to which the system refuses any file of over `blocks` times 512 bytes. */
  const cramped = (blocks, line) =>
    spawnSync('sh', ['-c', `ulimit -f ${blocks}; "$0" "$1" ${line}`, process.execPath, MAIN], {
      cwd: cli.cwd,
      encoding: 'utf8',
      // A cache that is cut short would be left for other tests.
      env: { ...process.env, NODE_DISABLE_COMPILE_CACHE: '1' },
    });
  return { ...cli, data, file, cramped };
}

/** Makes the data read-only. Root may write anywhere, so it gives up its rights for the rest of the test. */
function lock({ cwd, data }) {
  mkdirSync(join(cwd, 'elsewhere'));
  for (const folder of [cwd, join(cwd, 'elsewhere')]) chmodSync(folder, 0o777);
  for (const name of readdirSync(data)) chmodSync(join(data, name), 0o444);
  chmodSync(data, 0o555);
  const user = process.geteuid();
  if (user === 0) process.seteuid(NOBODY);
  onTestFinished(() => {
    process.seteuid(user);
    chmodSync(data, 0o700);
  });
}

describe('with no room on the disk', () => {
  test('a write names the cause, and the stock can still be exported', async () => {
    const { cwd, cramped } = await stocked({ crashed: true });

    const refused = cramped(24, 'add Hello --json');
    expect([refused.status, JSON.parse(refused.stdout).problems[0].code]).toEqual([3, 'disk_full']);
    expect(cramped(24, 'export backup.jsonl').status).toBe(0);
    expect(readFileSync(join(cwd, 'backup.jsonl'), 'utf8')).toContain(TEXT.trim());
  });

  test('output that is cut short is a failure, and a reader that stops listening is none', async () => {
    const { cramped } = await stocked();

    expect(cramped(2, 'queue --csv > queue.csv')).toMatchObject({
      status: 3,
      stderr: expect.stringContaining('The output could not be written whole'),
    });
    expect(cramped('unlimited', '--help | true').stderr).toBe('');
  });
});

test.each([false, true])(
  'a read-only folder is read and exported, and a write names the cause (crashed: %s)',
  async (crashed) => {
    const folder = await stocked({ crashed });
    lock(folder);

    expect(await folder.json('queue')).toMatchObject({ items: [{ id: 'a' }] });
    expect(await folder.json('export', 'elsewhere/backup.jsonl')).toMatchObject({ items: 1 });
    expect(await folder.json('cancel', 'a')).toMatchObject({ problems: [{ code: 'read_only' }] });
  },
);

const damages = {
  'cut in half': (file) => truncateSync(file, statSync(file).size / 2),
  'cut to nothing': (file) => truncateSync(file, 0),
  'written over': (file) => writeFileSync(file, 'Not a database. '.repeat(100)),
  'garbled within a row': (file) =>
    writeFileSync(file, readFileSync(file, 'latin1').replaceAll('"state":', '\xff'.repeat(8)), 'latin1'),
};

test.each(Object.keys(damages))(
  'a database that is %s is called damaged, with the way out, and left as it is',
  async (how) => {
    const { file, json } = await stocked();
    damages[how](file);
    const before = readFileSync(file);

    for (const command of [['queue'], ['add', 'Hello']]) {
      expect((await json(...command)).problems).toEqual([
        { code: 'database_damaged', message: expect.stringContaining('restore your last export') },
      ]);
    }
    expect(readFileSync(file).equals(before)).toBe(true);
  },
);
