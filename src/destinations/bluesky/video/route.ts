import type { Target } from '../../../domain/schedule/channel.ts';
import { isBlueskys } from '../account/own-servers.ts';

const VIDEO_SERVICE = 'https://video.bsky.app';

interface Route extends Target {
  directory?: string;
  videoService?: string | false;
}

/** The service that processes a channel's videos. With none, they are uploaded to the account's server as they are. */
export function videoServiceOf({ videoService, service, directory }: Route): string | undefined {
  // Settings that name a server or a directory of their own may be for a network that Bluesky's service cannot reach.
  const isOnBluesky = service ? isBlueskys(service) : !directory;
  return (videoService ?? (isOnBluesky && VIDEO_SERVICE)) || undefined;
}
