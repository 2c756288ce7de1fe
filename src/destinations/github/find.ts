import { posix } from 'node:path';
import * as z from 'zod';
import { gitIdOf } from '../../domain/checksum.ts';
import type { Item } from '../../domain/items/item.ts';
import { ANY_DAY, isDated, pathOf, pathsLike } from '../articles/naming.ts';
import { inTheWay, isFileOf, parcelAt } from '../articles/parcel.ts';
import type { Published, Rejected } from '../port.ts';
import type { Api } from './api.ts';
import { bodyOf, encodedPath, type Head, latestCommit, readHead, Setback, saysEmpty } from './repository.ts';
import type { GithubTarget } from './target.ts';

const fileSchema = z.object({ sha: z.string(), html_url: z.string(), content: z.string().default('') });
const fileOrFolder = z.union([fileSchema, z.array(z.unknown())]);

export type Found = Published | Rejected | { kind: 'absent' };

const ABSENT = { kind: 'absent' } as const;

/** Reads the item's file back from the branch. A dated name is looked for under every date, at `head` if given. */
export async function find(api: Api, target: GithubTarget, item: Item, head?: Head): Promise<Found> {
  const path = posix.join(target.path, pathOf(item, target, ANY_DAY));
  if (!isDated(path)) {
    const found = await readAt(api, target, item, path);
    if (found.kind !== 'absent') return found;
    // A missing repository, branch or permission is a 404 too. Listing commits takes the same permission.
    const reply = await latestCommit(api, target);
    if (reply.status !== 200 && !saysEmpty(reply)) throw new Setback(reply.trouble);
    return found;
  }
  const at = head ?? (await readHead(api, target));
  const list = async (folder: string) => (await at?.list(folder || '.'))?.map((entry) => entry.path) ?? [];
  for (const each of await pathsLike(path, list)) {
    const found = await readAt(api, target, item, each);
    if (found.kind === 'published') return found;
  }
  return ABSENT;
}

async function readAt(api: Api, target: GithubTarget, item: Item, path: string): Promise<Found> {
  const onBranch = target.branch ? `?ref=${encodeURIComponent(target.branch)}` : '';
  const reply = await api('GET', `/contents/${encodedPath(path)}${onBranch}`);
  if (reply.status === 404) return ABSENT;
  const found = bodyOf(reply, fileOrFolder);
  const isOurs =
    'sha' in found &&
    (target.stampDate
      ? isFileOf(item, target, Buffer.from(found.content, 'base64').toString())
      : found.sha === gitIdOf(Buffer.from(parcelAt(item, target, ANY_DAY).text)));
  return isOurs ? { kind: 'published', uri: found.html_url } : inTheWay(`${path} exists in ${target.repo}`);
}
