import { createHash } from 'node:crypto';
import * as z from 'zod';
import type { Item } from '../../domain/items/item.ts';
import { rfc3339 } from '../../domain/time.ts';
import { fileNameOf, fileOf } from '../article-file.ts';
import { type KeyedDestination, secretSource, unavailable } from '../keyed.ts';
import type { Access } from '../kind.ts';
import { endOfLeases, LAPSED, leaseFrom, mayStart } from '../lease.ts';
import type { Published, Rejected, Unavailable } from '../port.ts';
import { githubApi } from './api.ts';
import { credentialOf, type GithubTarget } from './target.ts';

const file = z.object({ sha: z.string(), html_url: z.string() });
const fileOrFolder = z.union([file, z.array(z.unknown())]);
const created = z.object({ content: file });
const readOnly = z.union([
  z.object({ archived: z.literal(true) }),
  z.object({ permissions: z.object({ push: z.literal(false) }) }),
]);

const TOKEN = {
  form: /^[!-~]+$/,
  advice: 'The GitHub token has a space or an odd character in it. Copy it again.',
};

/** Git's name for a file's bytes. GitHub gives it even where it leaves the content out. */
const blobId = (text: string): string =>
  createHash('sha1')
    .update(`blob ${Buffer.byteLength(text)}\0${text}`)
    .digest('hex');

/** Commits the item's file. A PUT that names no `sha` can only create, so no request ever replaces a file. */
export function githubDestination(target: GithubTarget, options: Access): KeyedDestination<string> {
  const { repo, branch } = target;
  const { clock } = options;
  const api = githubApi(target, options);
  const tokens = secretSource(credentialOf(target), options.secrets, TOKEN);
  const pathOf = (item: Item) => [target.path, fileNameOf(item)].filter(Boolean).join('/');
  const contents = (item: Item) => `/contents/${pathOf(item).split('/').map(encodeURIComponent).join('/')}`;
  const onBranch = (parameter: string) => (branch ? `${parameter}=${encodeURIComponent(branch)}` : '');

  /** Listing commits takes the same permission as reading a file. */
  async function branchTrouble(token: string): Promise<Unavailable | undefined> {
    const { status, trouble } = await api(token, `/commits?per_page=1${onBranch('&sha')}`);
    return status === 200 || (status === 409 && /is empty/i.test(trouble.reason)) ? undefined : trouble;
  }

  async function readBack(item: Item): Promise<Published | Rejected | Unavailable | { kind: 'absent' }> {
    const token = await tokens.fresh();
    if (typeof token !== 'string') return token;
    const { status, body, trouble } = await api(token, contents(item) + onBranch('?ref'));
    // A missing repository, branch or permission is a 404 too.
    if (status === 404) return (await branchTrouble(token)) ?? { kind: 'absent' };
    const found = status === 200 && fileOrFolder.safeParse(body).data;
    if (!found) return trouble;
    if ('sha' in found && found.sha === blobId(fileOf(item)))
      return { kind: 'published', uri: found.html_url };
    const reason = `${pathOf(item)} exists in ${repo}, with other content. Move it, then release the item.`;
    return { kind: 'rejected', reason };
  }

  return {
    prepare: async () => ({ kind: 'prepared', preparation: null }),
    compose: fileOf,
    async lookUp(item) {
      const found = await readBack(item);
      return found.kind === 'absent' ? { kind: 'absent', fence: leaseFrom(clock.now()) } : found;
    },
    async send(item, text, lease, deadline) {
      const token = await tokens.recent();
      if (typeof token !== 'string') return token;
      if (!mayStart(lease, clock.now(), deadline)) return LAPSED;
      const input = { message: `Publish ${item.id}`, content: Buffer.from(text).toString('base64'), branch };
      const { status, body, mayHaveWritten, trouble } = await api(token, contents(item), input);
      const { reason } = trouble;
      const uri = status === 201 && created.safeParse(body).data?.content.html_url;
      if (uri) return { kind: 'published', uri };
      if (mayHaveWritten) return { kind: 'doubtful', reason, retryAt: trouble.retryAt };
      // Any other 409 is a race for the branch, or a rule of the branch.
      if (status === 413 || (status === 409 && /secret detected/i.test(reason)))
        return { kind: 'rejected', reason };
      if (status !== 422) return trouble;
      const found = await readBack(item);
      return found.kind === 'absent' ? trouble : found;
    },
    async settle(item, leases) {
      const end = endOfLeases(leases);
      // Asked before the read, so that nothing can land between the two.
      const over = clock.now() >= end;
      const found = await readBack(item);
      // Another file in its place stops every straggler.
      if (found.kind === 'rejected') return { kind: 'absent' };
      if (found.kind !== 'absent' || over) return found;
      const reason = `The file is not in ${repo}, but a request could still land until ${rfc3339(end)}.`;
      return unavailable('destination_down', reason, end);
    },
    async check() {
      const token = await tokens.fresh();
      if (typeof token !== 'string') return token;
      const { status, body, trouble, expiresAt } = await api(token, '');
      if (status !== 200) return trouble;
      if (readOnly.safeParse(body).success) {
        return unavailable('login_failed', `${repo} is archived, or the token's owner may not push to it.`);
      }
      const finding = `The token can read ${repo}. Only a commit will show that it may write there.`;
      return (await branchTrouble(token)) ?? { kind: 'checked', finding, expiresAt };
    },
  };
}
