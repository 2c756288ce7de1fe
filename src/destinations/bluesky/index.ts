import type { Kind } from '../kind.ts';
import { blueskyLogin } from './account/login-method.ts';
import { tryEmptyWrite } from './canary.ts';
import { describeWrites } from './describe.ts';
import { blueskyDestination } from './destination.ts';
import type { Write } from './post.ts';
import { rules } from './rules.ts';
import { type BlueskyTarget, placeOf, settings } from './target.ts';

export const bluesky: Kind<BlueskyTarget, Write[]> = {
  settings,
  rules,
  placeOf,
  handleOf: ({ handle }) => handle,
  open: blueskyDestination,
  describe: describeWrites,
  login: blueskyLogin,
  runsOnAws: true,
  canary: { check: 'canary-empty-write', run: tryEmptyWrite },
};
