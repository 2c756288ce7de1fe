import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { KINDS } from '../destinations/index.ts';
import { Failure } from '../domain/errors.ts';
import { isTimeZone } from '../domain/schedule/local-time.ts';
import { oneOf } from '../domain/text/one-of.ts';
import { SETTINGS_FILE } from './file.ts';
import { DEFAULT_STACK } from './schema.ts';

const channelIn = (timezone: string) => `channels:
  posts:
    timezone: ${timezone}
    slots: ["09:00", "12:00", "18:00"] # also "mon-fri 07:30" or "sat,sun 21:30"
`;

const FOR_THIS_MACHINE = `\
    destination:
      type: folder
      path: published
    # To post to Bluesky, use this destination instead, and put an app password
    # (Settings > Privacy and security > App passwords) in BLUESKY_PASSWORD.
    # destination:
    #   type: bluesky
    #   handle: me.bsky.social
    # A destination's type is ${oneOf([...KINDS.keys()])}.
    # A channel has one. To post to several places, add a channel for each.

# To queue a post for each new entry of a feed:
# feeds:
#   - url: https://example.com/feed.xml

# To be warned before a slot is lost, with a topic's address in NTFY_URL:
# notify:
#   - type: ntfy # or slack, discord, telegram, webhook
`;

const FOR_AWS = `\
    destination:
      type: bluesky
      handle: me.example.com # yours
aws:
  stackName: ${DEFAULT_STACK}
  # email: me@example.com # where alarms go
  # region: eu-west-2 # by default, that of your AWS profile
`;

export function writeStarterSettings(
  dir: string,
  { dryRun, aws }: { dryRun: boolean; aws: boolean },
): string {
  const file = join(dir, SETTINGS_FILE);
  if (existsSync(file))
    throw new Failure('refused', [
      { code: 'file_exists', file, message: 'It exists already. Edit it instead.' },
    ]);
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  if (!dryRun) {
    mkdirSync(dir, { recursive: true });
    const text = channelIn(isTimeZone(timeZone) ? timeZone : 'UTC') + (aws ? FOR_AWS : FOR_THIS_MACHINE);
    writeFileSync(file, text, { flag: 'wx' });
  }
  return file;
}
