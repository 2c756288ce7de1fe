import * as z from 'zod';
import type { CarriedFile } from '../../domain/items/markdown.ts';
import { bytesOf, inTheWay, type Parcel } from '../articles/parcel.ts';
import type { Access } from '../kind.ts';
import type { Api } from './api.ts';
import { bodyOf, type Head, latestCommit, Setback, saysEmpty } from './repository.ts';
import type { GithubTarget } from './target.ts';

// Several files make one commit through the Git Data API. Blobs, a tree and a commit are objects that nobody sees
// until the branch is moved to them, so each may be made any number of times, and only the move publishes.

const objectSchema = z.object({ sha: z.string() });

/** The heavy part, which the drafting checks do. What is there already is not sent again, so a retry gets further. */
export async function upload(api: Api, target: GithubTarget, files: CarriedFile[], { blobs }: Access) {
  if (saysEmpty(await latestCommit(api, target))) {
    // The Git Data API refuses a repository that has no commit, and the contents API takes one file at a time.
    const first = { message: 'Start the repository', content: '', branch: target.branch };
    bodyOf(await api('PUT', '/contents/.gitkeep', first), z.object({}));
  }
  // One at a time, as GitHub asks of requests that write.
  for (const file of files) {
    if ((await api('HEAD', `/git/blobs/${file.gitId}`)).status === 200) continue;
    const bytes = await bytesOf(file, blobs);
    if ('kind' in bytes) throw new Setback(bytes);
    const reply = await api('POST', '/git/blobs', { content: bytes.toString('base64'), encoding: 'base64' });
    const { reason } = reply.trouble;
    if (/too large/i.test(reason)) throw new Setback({ kind: 'rejected', reason: `${file.path}: ${reason}` });
    bodyOf(reply, objectSchema);
  }
}

/** Makes a commit that adds the parcel to `head` and replaces nothing. The parcel's paths are from the root. */
export async function commitOn(
  api: Api,
  { repo }: GithubTarget,
  head: Head,
  parcel: Parcel,
  message: string,
) {
  const entries: object[] = [];
  for (const { path, gitId } of [{ path: parcel.path, gitId: undefined }, ...parcel.files]) {
    const there = await head.entryAt(path);
    if (there?.path === path && there.sha === gitId) continue;
    if (there) throw new Setback(inTheWay(`${there.path} exists in ${repo}`));
    entries.push({
      path,
      mode: '100644',
      type: 'blob',
      ...(gitId ? { sha: gitId } : { content: parcel.text }),
    });
  }
  const reply = await api('POST', '/git/trees', { base_tree: head.tree, tree: entries });
  const { reason } = reply.trouble;
  if (/not a valid blob/i.test(reason)) return { kind: 'stale_preparation', reason } as const;
  const commit = { message, tree: bodyOf(reply, objectSchema).sha, parents: [head.commit] };
  return bodyOf(await api('POST', '/git/commits', commit), objectSchema).sha;
}
