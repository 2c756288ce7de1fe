import { contract } from './contract.ts';
import { standIn } from './stage.ts';

// The mode that forgives nothing: it ignores the key. test/slow/mastodon has the others.
contract(() => standIn('GoToSocial'));
