import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { readFiles } from '../../src/intake/files.ts';
import { add } from '../../src/operations/items/add.ts';
import { openCli, TOKYO } from './cli.ts';

/** Bytes that are no text, and that no image library would leave as they are. */
export const picture = (seed) => Buffer.from([0x89, 0xff, 0, 13, 10, ...Buffer.from(seed)]);

export const SHED = {
  'shed/index.md': '---\ntitle: The shed\n---\n![The roof](roof.png)\n',
  'shed/plans/floor.pdf': picture('floor'),
  'shed/roof.png': picture('roof'),
};

export const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, bytes]) => [`${folder}${name}`, bytes]));

export const asBytes = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes)]));

/** Every file under a folder, hidden ones too. */
export const filesUnder = (folder) =>
  Object.fromEntries(
    (existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [])
      .filter((entry) => !entry.isDirectory())
      .map(({ parentPath, name }) => join(parentPath, name))
      .map((path) => [relative(folder, path), readFileSync(path)]),
  );

/** The command line, with `drafts` in the folder of that name, and more settings for the destination. */
export function openBlog(drafts, destination = 'path: out') {
  const cli = openCli({
    'slotline.yaml': TOKYO.replace('path: out', destination),
    ...inFolder('drafts/', drafts),
  });
  async function runAt(time) {
    cli.clock.set(time);
    await cli.json('run', '--once');
  }
  async function publishAll() {
    const { items } = await cli.json('queue', '--state', 'queued');
    for (const time of items.map(({ predictedAt }) => predictedAt).sort()) await runAt(time);
  }
  return { ...cli, runAt, publishAll, out: () => filesUnder(join(cli.cwd, 'out')) };
}

/** Queues a folder of articles in a world. */
export async function addDrafts({ dir, runtime }, drafts, channel = 'posts') {
  for (const [name, bytes] of Object.entries(inFolder(`${dir}/drafts/`, drafts))) {
    mkdirSync(dirname(name), { recursive: true });
    writeFileSync(name, bytes);
  }
  const readFile = async (path, beside) => readFileSync(resolve(dir, dirname(beside), path));
  const { rows, unreadable } = await readFiles(['drafts'], { cwd: dir });
  return add({ ...runtime, readFile }, { rows, unreadable, channel });
}
