import { posix } from 'node:path';
import * as z from 'zod';
import type { Rejected, Unavailable } from '../port.ts';
import type { Api, Reply } from './api.ts';
import type { GithubTarget } from './target.ts';

const commitsSchema = z.array(
  z.object({ sha: z.string(), commit: z.object({ tree: z.object({ sha: z.string() }) }) }),
);
const treeSchema = z.object({
  tree: z.array(z.object({ path: z.string(), type: z.string(), sha: z.string() })),
});

type Entry = z.output<typeof treeSchema>['tree'][number];

/** Ends a run of requests early. None of them changed the branch. */
export class Setback extends Error {
  readonly answer: Unavailable | Rejected;

  constructor(answer: Setback['answer']) {
    super(answer.reason);
    this.answer = answer;
  }
}

/** Any other 409 or 422 is a race for the branch, or a rule of the branch. */
export function troubleWithWrite({ status, trouble }: Reply): Unavailable | Rejected {
  const { reason } = trouble;
  const blamesItem =
    status === 413 || ((status === 409 || status === 422) && /secret detected/i.test(reason));
  return blamesItem ? { kind: 'rejected', reason } : trouble;
}

/** The body of a reply that must be a success. */
export function bodyOf<T>(reply: Reply, schema: z.ZodType<T>): T {
  const { data } = schema.safeParse(reply.status === 200 || reply.status === 201 ? reply.body : undefined);
  if (data === undefined) throw new Setback(troubleWithWrite(reply));
  return data;
}

export const saysEmpty = ({ status, trouble }: Reply): boolean =>
  status === 409 && /is empty/i.test(trouble.reason);

export const encodedPath = (path: string): string => path.split('/').map(encodeURIComponent).join('/');

export const latestCommit = (api: Api, { branch }: GithubTarget): Promise<Reply> =>
  api('GET', `/commits?per_page=1${branch ? `&sha=${encodeURIComponent(branch)}` : ''}`);

/** The branch as it is at one commit. Paths are from the repository's root. */
export interface Head {
  commit: string;
  tree: string;
  list(folder: string): Promise<Entry[]>;
  /** What stands at the path, or stands as a file where one of its folders would be. */
  entryAt(path: string): Promise<Entry | undefined>;
}

/** There is none in an empty repository. It reads trees, since the contents API lists only 1,000 files of a folder. */
export async function readHead(api: Api, target: GithubTarget): Promise<Head | undefined> {
  const reply = await latestCommit(api, target);
  if (saysEmpty(reply)) return undefined;
  const [latest] = bodyOf(reply, commitsSchema);
  if (!latest) throw new Setback(reply.trouble);
  const tree = latest.commit.tree.sha;
  const trees = new Map<string, Entry[]>();

  async function entriesOf(sha: string): Promise<Entry[]> {
    const entries = trees.get(sha) ?? bodyOf(await api('GET', `/git/trees/${sha}`), treeSchema).tree;
    trees.set(sha, entries);
    return entries;
  }

  async function entryAt(path: string): Promise<Entry | undefined> {
    if (path === '.') return { path, type: 'tree', sha: tree };
    const above = await entryAt(posix.dirname(path));
    if (above?.type !== 'tree') return above;
    const entry = (await entriesOf(above.sha)).find((each) => each.path === posix.basename(path));
    return entry && { ...entry, path };
  }

  async function list(folder: string): Promise<Entry[]> {
    const entry = await entryAt(folder);
    return entry?.type === 'tree' ? entriesOf(entry.sha) : [];
  }

  return { commit: latest.sha, tree, entryAt, list };
}
