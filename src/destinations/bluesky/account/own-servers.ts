/** It stands apart because the rules ask it, and the console bundles those. */
export const isBlueskys = (server: string): boolean =>
  /^https:\/\/(bsky\.social|[\w.-]+\.host\.bsky\.network)\/?$/.test(server);
