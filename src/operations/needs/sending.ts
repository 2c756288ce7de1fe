import { remedy, say } from '../../domain/problems/sentence.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import { DAY } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { listSlots, listUnfinished } from '../../store/rows/slots.ts';
import { readWarned } from '../../store/rows/warnings.ts';
import { idleWarnings } from '../scope.ts';
import type { Need } from './need.ts';

/** Nothing records that a thread was finished by hand, so one that was cut short is listed for this long. */
const CUT_SHORT_FOR = DAY;

/** What has gone wrong with a channel's sends. It goes by what slots have stored, and asks no destination. */
export async function sendingNeeds(runtime: Runtime, channel: Channel): Promise<Need[]> {
  const { name } = channel;
  const tx = new Transaction(runtime.store, { readOnly: true });
  const now = runtime.clock.now();
  const [unfinished, recent, causes, idle] = await Promise.all([
    listUnfinished(tx, name, now),
    listSlots(tx, name, now - CUT_SHORT_FOR, now),
    readWarned(tx, name),
    idleWarnings(runtime, [channel]),
  ]);
  const needs: Need[] = idle.map(() => ({
    code: 'not_running',
    urgency: 'now',
    ...say`A slot is past its deadline, and nothing has run it. ${remedy('check_keeper')}`,
  }));
  for (const { id: slotId, at, itemId } of unfinished.filter(({ state }) => state === 'unconfirmed')) {
    const words = say`A post was sent, and it is not known whether it arrived. ${remedy('resolve', slotId)}`;
    needs.push({ code: 'unconfirmed', urgency: 'now', at, slotId, itemId, ...words });
  }
  for (const { id: slotId, at, itemId } of recent.filter(({ code }) => code === 'cut_short')) {
    const words = say`A thread was cut short. ${remedy('finish_thread')}`;
    needs.push({ code: 'cut_short', urgency: 'soon', at, slotId, itemId, ...words });
  }

  const last = recent.findLast(({ trouble }) => trouble);
  const seen = { at: last?.at, slotId: last?.id };
  if (causes.includes('login') || causes.includes('breach_login_failed')) {
    const words = say`The login failed, and nothing has gone out since. ${remedy('log_in', name)}`;
    needs.push({ code: 'login_failed', urgency: 'now', ...seen, ...words });
  } else if (causes.includes('breach_destination_down')) {
    const words = say`The destination kept failing, and nothing has gone out since. ${last ? remedy('see_attempts', last.id) : 'The next slot tries again.'}`;
    needs.push({ code: 'destination_down', urgency: 'soon', ...seen, ...words });
  }
  if (causes.includes('login_expiring')) {
    needs.push({
      code: 'login_expiring',
      urgency: 'soon',
      ...say`Its token is about to expire. ${remedy('renew_token', name)}`,
    });
  }
  return needs;
}
