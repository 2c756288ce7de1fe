import { type ArticlePayload, describeArticle } from '../articles/parcel.ts';
import { keyedLogin } from '../keyed.ts';
import type { Kind } from '../kind.ts';
import { githubDestination as open } from './destination.ts';
import { rules } from './rules.ts';
import { credentialOf, type GithubTarget, placeOf, settings } from './target.ts';

export const github: Kind<GithubTarget, ArticlePayload> = {
  settings,
  rules,
  placeOf,
  open,
  describe: describeArticle,
  login: keyedLogin({ credentialOf, placeOf, open }),
  runsOnAws: true,
};
