import { describe } from 'vitest';
import { MODE_NAMES } from '../../dev/sandbox/mastodon/modes.ts';
import { onMastodon } from '../cross-posts/on-mastodon.ts';

// `npm test` has the mode that ignores the key.
describe.each(MODE_NAMES.filter((mode) => mode !== 'GoToSocial'))('on Mastodon as %s', onMastodon);
