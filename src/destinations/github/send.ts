import { posix } from 'node:path';
import * as z from 'zod';
import type { Item } from '../../domain/items/item.ts';
import { ANY_DAY, isDated, pathOf } from '../articles/naming.ts';
import type { Parcel } from '../articles/parcel.ts';
import { LAPSED } from '../lease.ts';
import type { Destination } from '../port.ts';
import type { Api, Reply } from './api.ts';
import { commitOn } from './commit.ts';
import { find } from './find.ts';
import { bodyOf, encodedPath, type Head, readHead, troubleWithWrite } from './repository.ts';
import type { GithubTarget } from './target.ts';

const created = z.object({ content: z.object({ html_url: z.string() }) });
const repositorySchema = z.object({ default_branch: z.string(), html_url: z.string() });

type Answer = Awaited<ReturnType<Destination['send']>>;

/**
 * Publishes with one request that cannot succeed twice. A lone file is PUT with no `sha`, which can only create it.
 * Otherwise the branch is moved, without force, to a commit whose parent was seen not to have the article. That is
 * also the way for a dated name, which on another day would be another path.
 */
export async function send(
  api: Api,
  target: GithubTarget,
  item: Item,
  { path: ownPath, text, files }: Parcel,
  mayStart: () => boolean,
): Promise<Answer> {
  const path = posix.join(target.path, ownPath);
  const message = `Publish ${item.id}`;
  const hasDatedName = isDated(pathOf(item, target, ANY_DAY));

  async function failure(reply: Reply): Promise<Answer> {
    const { reason, retryAt } = reply.trouble;
    if (reply.mayHaveWritten) return { kind: 'doubtful', reason, retryAt };
    const found = reply.status === 422 ? await find(api, target, item) : undefined;
    return found && found.kind !== 'absent' ? found : troubleWithWrite(reply);
  }

  async function create(): Promise<Answer> {
    if (!mayStart()) return LAPSED;
    const input = { message, content: Buffer.from(text).toString('base64'), branch: target.branch };
    const reply = await api('PUT', `/contents/${encodedPath(path)}`, input);
    const uri = reply.status === 201 && created.safeParse(reply.body).data?.content.html_url;
    return uri ? { kind: 'published', uri } : failure(reply);
  }

  async function moveBranch(head: Head, about: z.output<typeof repositorySchema>): Promise<Answer> {
    const found =
      hasDatedName || (await head.entryAt(path)) ? await find(api, target, item, head) : undefined;
    if (found && found.kind !== 'absent') return found;
    const placed = files.map((file) => ({ ...file, path: posix.join(target.path, file.path) }));
    const sha = await commitOn(api, target, head, { path, text, files: placed }, message);
    if (typeof sha !== 'string') return sha;
    if (!mayStart()) return LAPSED;
    const branch = encodedPath(target.branch ?? about.default_branch);
    const reply = await api('PATCH', `/git/refs/heads/${branch}`, { sha, force: false });
    const uri = `${about.html_url}/blob/${branch}/${encodedPath(path)}`;
    return reply.status === 200 ? { kind: 'published', uri } : failure(reply);
  }

  if (files.length === 0 && !hasDatedName) return create();
  const [head, about] = await Promise.all([readHead(api, target), api('GET', '')]);
  if (head) return moveBranch(head, bodyOf(about, repositorySchema));
  return files.length === 0 ? create() : { kind: 'stale_preparation', reason: `${target.repo} is empty.` };
}
