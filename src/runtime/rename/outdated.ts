import { Failure } from '../../domain/errors.ts';
import type { ChannelState } from '../../domain/schedule/channel.ts';
import { HOUR } from '../../domain/time.ts';
import type { Runtime } from '../runtime.ts';

/** No process lasts this long on settings that have been replaced. After it, the old name is free for a new channel. */
const OLD_SETTINGS_LAST = HOUR;

/** Stops a process that has yet to learn of a rename from acting under the old name, or ending the new one's slots. */
export function refuseOldName({ settings: { channels }, clock }: Runtime, { renamed }: ChannelState): void {
  if (!renamed || !channels.has(renamed.from) || channels.has(renamed.to)) return;
  if (clock.now() > renamed.at + OLD_SETTINGS_LAST) return;
  const message = `Channel ${renamed.from} has just been renamed ${renamed.to}. Try again with the new settings, or to take the rename back, give ${renamed.from} the setting "formerly: ${renamed.to}".`;
  throw new Failure('outside', [{ code: 'channel_renamed', message }]);
}
