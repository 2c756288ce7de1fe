import {
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative } from 'node:path';

// Files are written to a hidden scratch folder, and then put in place by steps that each either happen or do not:
// a new folder is renamed into place with all that it holds, and any other file is linked. Unlike a rename, a link
// fails if the name is taken. The step that brings the article is the last, so until then nothing is published.
//
//   scratch/kept/…     every new file, by which a crashed send's files are told from anyone else's
//   scratch/moving/…   links to the same files, which are what is put in place

/** `files` are by their paths from `folder`, and the article's is the last. None of them exists yet. */
export function writeTogether(folder: string, scratch: string, files: [string, string | Uint8Array][]): void {
  mkdirSync(folder, { recursive: true });
  mkdirSync(scratch);
  const steps = new Map<string, typeof linkSync>();
  for (const [path, bytes] of files) {
    const [kept, moving] = [join(scratch, 'kept', path), join(scratch, 'moving', path)];
    for (const each of [kept, moving]) mkdirSync(dirname(each), { recursive: true });
    writeFileSync(kept, bytes, { flag: 'wx', flush: true });
    linkSync(kept, moving);
    let top = path;
    while (!existsSync(join(folder, dirname(top)))) top = dirname(top);
    steps.delete(top);
    steps.set(top, top === path ? linkSync : renameSync);
  }
  for (const [path, put] of steps) put(join(scratch, 'moving', path), join(folder, path));
  rmSync(scratch, { recursive: true });
}

/** Clears up after a send that broke off. Unless it `wasPublished`, the files that it put in place are taken back. */
export async function clearUp(folder: string, scratch: string, wasPublished: () => Promise<boolean>) {
  const [kept, moving] = [join(scratch, 'kept'), join(scratch, 'moving')];
  if (existsSync(kept)) {
    // This comes first, so that a send which is still running in another process can get no further.
    rmSync(moving, { recursive: true, force: true });
    const entries = (await wasPublished()) ? [] : readdirSync(kept, { recursive: true, withFileTypes: true });
    for (const entry of entries.filter((each) => each.isFile())) {
      const copy = join(entry.parentPath, entry.name);
      takeBack(folder, relative(kept, copy), lstatSync(copy, { bigint: true }).ino);
    }
  }
  rmSync(scratch, { recursive: true, force: true });
}

function takeBack(folder: string, path: string, inode: bigint): void {
  const placed = join(folder, path);
  if (!existsSync(placed) || lstatSync(placed, { bigint: true }).ino !== inode) return;
  rmSync(placed);
  for (let up = dirname(path); up !== '.' && readdirSync(join(folder, up)).length === 0; up = dirname(up))
    rmdirSync(join(folder, up));
}
