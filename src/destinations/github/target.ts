import * as z from 'zod';
import { checksumOf } from '../../domain/checksum.ts';
import type { Credential } from '../../domain/schedule/channel.ts';
import { parsed, section, serviceAddress, variable } from '../../schemas/setting-values.ts';
import { articleSettings } from '../articles/naming.ts';

function folderInRepository(text: string): string | undefined {
  const parts = text.split('/').filter((part) => part !== '' && part !== '.');
  return parts.some((part) => /^(\.\.|\.git)$|\\/.test(part)) ? undefined : parts.join('/');
}

export const settings = section({
  type: z.literal('github'),
  repo: z.string('expected a repository as owner/name.').regex(/^[\w-]+\/(?!\.+$|.*\.git$)[\w.-]+$/),
  branch: z.string('expected the name of a branch, in quotes if it is a number.').regex(/^\S+$/).optional(),
  // Empty for the repository's root.
  path: parsed(folderInRepository, 'a folder inside the repository, such as site/posts').prefault(''),
  service: serviceAddress('https://api.github.com'),
  tokenEnv: variable('GITHUB_TOKEN', 'token'),
  ...articleSettings,
});

export type GithubTarget = z.output<typeof settings>;

export const placeOf = ({ repo, branch, path }: GithubTarget): string =>
  `${repo}${branch ? `@${branch}` : ''}${path && `:${path}`}`;

export const credentialOf = ({ repo, service, tokenEnv }: GithubTarget): Credential => ({
  // Named for the service too, so that a change of settings cannot send it to another.
  name: `github/${repo}-${checksumOf(service).slice(0, 8)}`,
  env: tokenEnv,
  noun: 'token',
  wanted: 'an access token',
  owner: repo,
});
