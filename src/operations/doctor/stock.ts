import { listed } from '../../domain/notices/notice.ts';
import { ENDED } from '../../domain/recurring/evergreen.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { forecast } from '../reports/forecast.ts';
import { type Check, warned } from './check.ts';

/** Names the queued items that will not go out under the settings as they now are: a line for each channel. */
export async function checkStock(runtime: Runtime, flag: string): Promise<Check[]> {
  const { refusals, channels } = await forecast(runtime, {});
  return channels.flatMap(({ name }) => {
    const items = refusals
      .filter(({ channel, code }) => channel === name && code !== ENDED)
      .map(({ itemId, state, check }) => `${itemId} (${state}${check ? ` by ${check}` : ''})`);
    if (items.length === 0) return [];
    const fix = `\`slotline forecast${flag}\` gives the reasons. Move, edit or cancel each, or change the settings.`;
    return warned('stock', `${name}: these will be set aside, and not sent: ${listed(items)}.`, fix);
  });
}
