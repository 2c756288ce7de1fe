// Every kind of destination, under the name that is its `type` in the settings.
export { bluesky } from './bluesky/index.ts';
export { folder } from './folder/index.ts';
export { github } from './github/index.ts';
export { mastodon } from './mastodon/index.ts';
export { webhook } from './webhook/index.ts';
