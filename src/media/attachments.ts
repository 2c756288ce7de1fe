import type { Attachments } from '../destinations/attachments.ts';
import type { Blobs } from '../domain/ports.ts';

/** `allowHosts` is asked each time, since the settings may change while a destination is kept. */
export const attachments = (blobs: Blobs, allowHosts: () => readonly string[]): Attachments => ({
  image: (hash) => blobs.get(hash),
  async card(url, timeout) {
    const { readCard } = await import('./card.ts');
    return readCard(url, { allowHosts: allowHosts(), timeout });
  },
  videoKind: async (type) =>
    new Map(Object.entries(await import('../destinations/video-kinds.ts'))).get(type),
});
