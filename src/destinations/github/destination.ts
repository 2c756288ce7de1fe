import * as z from 'zod';
import type { Item } from '../../domain/items/item.ts';
import { rfc3339 } from '../../domain/time.ts';
import { type ArticlePayload, composer, parcelIn } from '../articles/parcel.ts';
import { type KeyedDestination, secretSource, unavailable } from '../keyed.ts';
import type { Access } from '../kind.ts';
import { endOfLeases, leaseFrom, mayStart } from '../lease.ts';
import type { Unavailable } from '../port.ts';
import { type Api, githubApi } from './api.ts';
import { upload } from './commit.ts';
import { find } from './find.ts';
import { latestCommit, Setback, saysEmpty } from './repository.ts';
import { send } from './send.ts';
import { credentialOf, type GithubTarget } from './target.ts';

const readOnly = z.union([
  z.object({ archived: z.literal(true) }),
  z.object({ permissions: z.object({ push: z.literal(false) }) }),
]);

const TOKEN = {
  form: /^[!-~]+$/,
  advice: 'The GitHub token has a space or an odd character in it. Copy it again.',
};

const PREPARED = { kind: 'prepared', preparation: null } as const;

/** Publishes an item as one commit, of its file and those that it carries. No request ever replaces a file. */
export function githubDestination(target: GithubTarget, access: Access): KeyedDestination<ArticlePayload> {
  const { repo } = target;
  const { clock } = access;
  const tokens = secretSource(credentialOf(target), access.secrets, TOKEN);

  async function asking<T>(token: string | Unavailable, ask: (api: Api) => Promise<T>) {
    if (typeof token !== 'string') return token;
    return ask(githubApi(target, access, token)).catch((error: unknown) => {
      if (error instanceof Setback) return error.answer;
      throw error;
    });
  }

  const readBack = async (item: Item) => asking(await tokens.fresh(), (api) => find(api, target, item));

  return {
    async prepare({ content }) {
      const files = content.markdown?.files;
      const failed =
        files && (await asking(await tokens.fresh(), (api) => upload(api, target, files, access)));
      return failed ?? PREPARED;
    },
    rehearse: async () => PREPARED,
    compose: composer(target),
    async lookUp(item) {
      const found = await readBack(item);
      return found.kind === 'absent' ? { kind: 'absent', fence: leaseFrom(clock.now()) } : found;
    },
    send: async (item, payload, lease, deadline) =>
      asking(await tokens.recent(), (api) =>
        send(api, target, item, parcelIn(item, payload), () => mayStart(lease, clock.now(), deadline)),
      ),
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
      const api = githubApi(target, access, token);
      const { status, body, trouble, expiresAt } = await api('GET', '');
      if (status !== 200) return trouble;
      if (readOnly.safeParse(body).success) {
        return unavailable('login_failed', `${repo} is archived, or the token's owner may not push to it.`);
      }
      const branch = await latestCommit(api, target);
      const finding = `The token can read ${repo}. Only a commit will show that it may write there.`;
      return branch.status === 200 || saysEmpty(branch)
        ? { kind: 'checked', finding, expiresAt }
        : branch.trouble;
    },
  };
}
