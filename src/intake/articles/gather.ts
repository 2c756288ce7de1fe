import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, relative, resolve, sep } from 'node:path';
import { gitIdOf, sha256 } from '../../domain/checksum.ts';
import { type CarriedFile, isIndex, MARKDOWN_ENDING } from '../../domain/items/markdown.ts';
import { type Finding, finding } from '../../domain/problems/finding.ts';
import { findBareLinks } from '../../domain/text/bare-links.ts';
import type { Part } from '../part.ts';
import { parseArticle } from './article.ts';
import { isFile } from './head.ts';
import type { OnDisk } from './on-disk.ts';
import { type Reference, referencesIn, SCRIPT } from './references.ts';
import { isPage, Shelf } from './shelf.ts';

const MAX_FILES = 100;
const MAX_BYTES = 50_000_000;

const way = (from: string, to: string) => relative(from, to).replaceAll(sep, '/');

interface Haul {
  carried: Set<string>;
  problems: Finding[];
  warnings: Finding[];
}

/**
 * Finds where the article at `path` belongs, and all that goes out with it. `file` is what the user calls it, and
 * `named` is the folder that the import named, if it did not name the file.
 */
export function gather(
  { file, path, source }: { file: string; path: string; source: string },
  named: Shelf | undefined,
  asHistory: boolean,
): Required<Omit<Part, 'rows'>> & { onDisk: OnDisk } {
  const folder = dirname(path);
  const shelf = named ?? new Shelf(folder, { isNamed: false });
  const haul: Haul = { carried: new Set(), problems: [], warnings: [] };
  const leak = named?.objectionToTarget(path);
  if (leak)
    haul.problems.push(finding('file_out_of_reach', `It ${leak}. To import it even so, name it by itself.`));
  // History is never sent, so nothing goes out with it.
  else if (!asHistory || parseArticle(file, source, [])?.draft) collect(haul, shelf, path, source);

  const onDisk = {
    path: way(shelf.startOfPlace(path), path),
    fullPath: path.replaceAll(sep, '/'),
    language: shelf.languageAmongTwins(path),
    files: haul.problems.length > 0 ? [] : [...haul.carried].sort().map((each) => described(each, folder)),
  };
  const once = (all: Finding[]) => [
    ...new Map(all.map((each) => [each.message, { ...each, file }])).values(),
  ];
  return { onDisk, problems: once(haul.problems), warnings: once(haul.warnings) };
}

function collect(haul: Haul, shelf: Shelf, path: string, source: string): void {
  const folder = dirname(path);
  const inBundle = isIndex(basename(path)) && shelf.isBundle(folder);
  for (const each of inBundle ? shelf.filesUnder(folder) : []) {
    if (isPage(each) && isIndex(basename(each))) continue;
    const objection = isFile(each) ? shelf.objectionToTarget(each) : 'is neither a file nor a link to one';
    if (objection)
      haul.problems.push(
        finding('file_out_of_reach', `Its folder holds ${way(folder, each)}, which ${objection}.`),
      );
    else haul.carried.add(each);
  }
  for (const reference of referencesIn(path, source, inBundle)) follow(haul, shelf, reference, path, 'It');

  let bytes = 0;
  // The set grows as it is read, since a partial or a script may import more.
  for (const each of haul.carried) {
    bytes += statSync(each).size;
    if (bytes > MAX_BYTES || haul.carried.size > MAX_FILES) {
      const over = bytes > MAX_BYTES ? `${MAX_BYTES / 1e6} MB of files` : `${MAX_FILES} files`;
      haul.problems.push(
        finding('bundle_too_large', `It would carry over ${over}. Keep some elsewhere, and link to them.`),
      );
      return;
    }
    if (!MARKDOWN_ENDING.test(each) && !SCRIPT.test(each)) continue;
    for (const reference of referencesIn(each, readFileSync(each, 'utf8'), false))
      follow(haul, shelf, reference, each, way(folder, each));
  }
  haul.carried.delete(path);
}

function follow(
  haul: Haul,
  shelf: Shelf,
  { written, paths, need }: Reference,
  from: string,
  subject: string,
): void {
  const candidates = paths.map((each) => resolve(dirname(from), each));
  const found = candidates.find((each) => !shelf.objectionTo(each) && isFile(each));
  // A link to a page is the site's to resolve, and another article goes out in a slot of its own.
  if (need === 'possible' && (!found || isPage(found))) return;
  const slip = found ? undefined : slipIn(written);
  const objection = found
    ? shelf.objectionToTarget(found)
    : !slip && shelf.objectionTo(candidates[0] ?? from);
  const refers = `${subject} refers to ${written}`;
  if (objection) {
    const advice = 'Put the file beside the article, or import a folder that holds both.';
    haul.problems.push(finding('file_out_of_reach', `${refers}, which ${objection}. ${advice}`));
  } else if (found) {
    haul.carried.add(found);
  } else if (need === 'needed') {
    const advice = slip ?? 'Add it, or start its path with "/" if the site has it already.';
    haul.problems.push(finding('file_missing', `${refers}, and there is no such file. ${advice}`));
  } else {
    haul.warnings.push(
      finding('file_not_carried', `${refers}, which is not beside it, and is taken for the site's own.`),
    );
  }
}

/** What to do about a reference that was never meant for a file of that name. */
function slipIn(written: string): string | undefined {
  if (written.includes('\\')) return 'Write its path with "/" for each backslash.';
  if (/^[^@/]+@[^@/]+\.[a-z]{2,}$/i.test(written) && !/@\dx\./.test(written))
    return 'If it is an email address, start it with mailto:.';
  const [address] = findBareLinks(written);
  return address && written.startsWith(address)
    ? 'If it is a web address, start it with https://.'
    : undefined;
}

function described(path: string, folder: string): CarriedFile {
  const bytes = readFileSync(path);
  return { path: way(folder, path), size: bytes.length, hash: sha256(bytes), gitId: gitIdOf(bytes) };
}
