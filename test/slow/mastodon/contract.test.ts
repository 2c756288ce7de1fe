import { describe } from 'vitest';
import { MODE_NAMES } from '../../../dev/sandbox/mastodon/modes.ts';
import { contract } from '../../mastodon/contract.ts';
import { standIn } from '../../mastodon/stage.ts';

describe.each(MODE_NAMES.filter((mode) => mode !== 'GoToSocial'))('a stand-in for Mastodon %s', (mode) =>
  contract(() => standIn(mode)),
);
