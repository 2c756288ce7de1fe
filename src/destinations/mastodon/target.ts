import * as z from 'zod';
import { checksumOf } from '../../domain/checksum.ts';
import { VISIBILITIES } from '../../domain/items/post.ts';
import type { Credential, Target } from '../../domain/schedule/channel.ts';
import { oneOf } from '../../domain/text/one-of.ts';
import { section, secureService, variable } from '../../schemas/setting-values.ts';

const USUAL_VARIABLE = 'MASTODON_TOKEN';

/** Tokens have no prefix to be known by. They are long, and unlike a name are in mixed case or all one word. */
const LIKE_A_TOKEN = /^(?=\w{32})(?:[^_]+$|(?=.*[a-z]).*[A-Z])/;

export const settings = section({
  type: z.literal('mastodon'),
  // People paste the address of their profile, or of the page that they were on.
  service: secureService.transform((address) => address.replace(/\/(@[^/]+|home|about|explore)$/, '')),
  tokenEnv: variable(USUAL_VARIABLE, 'token').refine(
    (name) => !LIKE_A_TOKEN.test(name),
    'expected the name of an environment variable, not the token itself.',
  ),
  visibility: z.enum(VISIBILITIES, `expected ${oneOf([...VISIBILITIES])}.`).default('public'),
});

export type MastodonTarget = z.output<typeof settings> & Target;

export const hostOf = ({ service }: MastodonTarget): string => new URL(service).host;

/** Only its token says which account it is, so two accounts on one server are told apart by their variables. */
export const placeOf = (target: MastodonTarget): string =>
  hostOf(target) + (target.tokenEnv === USUAL_VARIABLE ? '' : ` (${target.tokenEnv})`);

export const credentialOf = (target: MastodonTarget): Credential => ({
  // Named for the service too, so that a change of settings cannot send it to another.
  name: `mastodon/${target.tokenEnv}-${checksumOf(target.service).slice(0, 8)}`,
  env: target.tokenEnv,
  noun: 'token',
  wanted: 'an access token',
  owner: `the account on ${hostOf(target)}`,
});
