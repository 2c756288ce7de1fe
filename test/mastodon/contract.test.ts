import { describe } from 'vitest';
import { MODE_NAMES } from '../../dev/sandbox/mastodon/modes.ts';
import { contract } from './contract.ts';
import { standIn } from './stage.ts';

describe.each(MODE_NAMES)('a stand-in for %s', (mode) => contract(() => standIn(mode)));
