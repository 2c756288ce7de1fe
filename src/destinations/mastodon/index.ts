import { keyedLogin } from '../keyed.ts';
import type { Kind } from '../kind.ts';
import { mastodonDestination as open } from './destination.ts';
import { rules } from './rules.ts';
import { describe, type Payload } from './sending/payload.ts';
import { credentialOf, type MastodonTarget, placeOf, settings } from './target.ts';

export const mastodon: Kind<MastodonTarget, Payload> = {
  settings,
  rules,
  placeOf,
  open,
  describe,
  login: keyedLogin({ credentialOf, placeOf, open }),
  runsOnAws: true,
};
