const POST_ADDRESS =
  /^(at:\/\/[^/\s]+\/app\.bsky\.feed\.post|https:\/\/bsky\.app\/profile\/[^/\s]+\/post)\/[\w.~-]+\/?(\?\S*)?$/;

/** A post has two: its record's, and its page's. */
export const isPostAddress = (address: string): boolean => POST_ADDRESS.test(address);

const PARTS = /^(?:at:\/\/|https:\/\/bsky\.app\/profile\/)([^/]+)\/[^/]+\/([^/?]+)/;

export function partsOf(address: string): { author: string; rkey: string } {
  const [, author = '', rkey = ''] = PARTS.exec(address.replace(/%3A/gi, ':')) ?? [];
  return { author, rkey };
}

export function pageOf(address: string): string {
  const { author, rkey } = partsOf(address);
  return `https://bsky.app/profile/${author}/post/${rkey}`;
}
