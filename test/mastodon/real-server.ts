import { contract } from './contract.ts';

// Run by `npm run test:mastodon`, which has checked the address.
const { MASTODON_URL = '', MASTODON_TOKEN } = process.env;

contract(async () => ({ url: MASTODON_URL.replace(/\/$/, ''), token: MASTODON_TOKEN }));
