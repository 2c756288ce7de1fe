// The kinds that take video, each under its `type`. They stand apart from kinds.ts, so that only a function which
// prepares items carries the code that uploads.
export { video as bluesky } from './bluesky/video/uploader.ts';
export { video as mastodon } from './mastodon/sending/video.ts';
