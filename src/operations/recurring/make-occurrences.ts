import type { Item } from '../../domain/items/item.ts';
import { advising } from '../../domain/notices/notice.ts';
import { finding } from '../../domain/problems/finding.ts';
import { remedy } from '../../domain/problems/sentence.ts';
import { loadRules } from '../../domain/recurring/load-rules.ts';
import {
  isRunning,
  MADE_AHEAD,
  MOST_MADE_AHEAD,
  type Occasion,
  occurrenceOn,
  type Recurrence,
  RULE_CHANGED,
} from '../../domain/recurring/recurrence.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import { type Reading, readingAt } from '../../domain/schedule/local-time.ts';
import { slotId } from '../../domain/slot-run/slot.ts';
import { DAY } from '../../domain/time.ts';
import type { Work } from '../../runtime/work.ts';
import { hintRows } from '../../store/rows/history.ts';
import { readItem, readPinned } from '../../store/rows/items.ts';
import { listRecurrences, saveRecurrence } from '../../store/rows/recurrences.ts';
import { readSlot } from '../../store/rows/slots.ts';

function isDue({ made }: Recurrence, reading: Reading, present: Reading): boolean {
  const ahead = made.filter((each) => each >= present && each < reading).length;
  return ahead === 0 || (ahead < MOST_MADE_AHEAD && reading <= present + MADE_AHEAD);
}

/** Makes items of the occurrences that have come near. Mostly none has, and it is one read. */
export async function makeOccurrences(work: Work, channel: Channel): Promise<void> {
  const now = work.now();
  const present = readingAt(now, channel.timezone);
  for (const stored of await listRecurrences(work.tx, channel.name)) {
    if (!isRunning(stored) || !isDue(stored, stored.next ?? 0, present)) continue;
    const occasions = (await loadRules()).unmade(stored, channel.timezone, now);
    let recurrence: Recurrence = { ...stored, made: stored.made.filter((each) => each >= present - DAY) };
    for (let occasion = occasions.next().value; ; occasion = occasions.next().value) {
      recurrence = { ...recurrence, next: occasion?.reading };
      // In every commit, so that none stands if a user has changed the recurrence meanwhile.
      saveRecurrence(work.tx, channel.name, recurrence);
      await work.commitIfFull();
      if (!occasion || !isDue(recurrence, occasion.reading, present)) break;
      await make(work, channel, occurrenceOn(occasion, recurrence, channel, now), occasion);
      recurrence = { ...recurrence, made: [...recurrence.made, occasion.reading] };
    }
  }
}

async function make(work: Work, channel: Channel, item: Item, { at }: Occasion): Promise<void> {
  const { tx, runtime } = work;
  const stored = await readItem(tx, item.id);
  if (stored && stored.setAside?.code !== RULE_CHANGED) return;
  const [rival, slot] = [
    await readPinned(tx, channel.name, at),
    await readSlot(tx, slotId(channel.name, at)),
  ];
  for (const { key, data } of hintRows(item, channel, runtime.settings.topics)) tx.overwrite(key, data);
  if (rival || (slot && slot.state !== 'scheduled')) {
    // Intake refuses every clash that it can see. This one comes of a change of the clocks, or of the zone.
    const why = finding(
      'pin_taken',
      rival ? `${rival.id} is pinned to its time.` : 'Its slot has opened already.',
    );
    if (!stored)
      work.createItem({ ...item, state: 'held', setAside: why, added: { ...item.added, to: 'held' } });
    const message = `${item.id} cannot go out. ${why.message}`;
    work.announce({
      kind: 'will_be_held',
      at: work.now(),
      channel: channel.name,
      message,
      ...advising(remedy('mend_set_aside')),
    });
  } else if (stored) {
    const { content, images, quotes, placement, approved } = item;
    const set = { content, images, quotes, placement };
    const back = work.moveItem(stored, {
      to: 'queued',
      set,
      ...finding('recurs', 'Its rule has its time again.'),
    });
    if (approved)
      work.moveItem(back, { set: { approved }, ...finding('approved', 'Approved with the others.') });
  } else work.createItem(item);
}
