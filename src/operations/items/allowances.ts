import type { Problem } from '../../domain/errors.ts';
import { finding } from '../../domain/problems/finding.ts';
import { remedy, say } from '../../domain/problems/sentence.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import { localDate } from '../../domain/schedule/local-time.ts';
import { isFilled, isFinal, type Slot } from '../../domain/slot-run/slot.ts';
import type { Transaction } from '../../store/engine/transaction.ts';
import { type Allowance, readBookings, saveBookings } from '../../store/rows/post-nows.ts';
import { readSlot } from '../../store/rows/slots.ts';

/**
 * Books a post-now's slots, one in each of its channels, against its session and each channel's day, and says which
 * had no room. The counts are written in the same commit as the items, so concurrent calls cannot both take the last place.
 */
export async function book(
  tx: Transaction,
  bookings: { channel: Channel; slot: Slot }[],
  session: string,
): Promise<Problem[]> {
  const [earlier] = await spend(
    tx,
    { session },
    bookings.map(({ slot }) => slot),
  );
  const problems: Problem[] = [];
  if (earlier) {
    const words = say`Session ${session} has used its one post-now, in ${earlier}. ${remedy('queue_instead')}`;
    problems.push(finding('session_spent', words, { check: 'session' }));
  }
  for (const { channel, slot } of bookings) {
    const today = await spend(tx, { channel: channel.name, day: localDate(slot.at, channel.timezone) }, [
      slot,
    ]);
    if (today.length < channel.postNowPerDay) continue;
    const words = say`Channel ${channel.name} has had its ${channel.postNowPerDay} post-nows today. ${remedy('queue_instead')}`;
    problems.push(finding('daily_cap', words, { check: 'daily-cap' }));
  }
  return problems;
}

/** Gives the ids of the slots that had spent some of it before. */
async function spend(tx: Transaction, allowance: Allowance, slots: Slot[]): Promise<string[]> {
  const spent = [];
  for (const id of await readBookings(tx, allowance)) {
    // A slot that ended without publishing gives its place back.
    const earlier = await readSlot(tx, id);
    if (!earlier || isFilled(earlier) || !isFinal(earlier)) spent.push(id);
  }
  saveBookings(tx, allowance, [...spent, ...slots.map(({ id }) => id)]);
  return spent;
}
