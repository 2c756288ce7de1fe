import type { ComponentChild } from 'preact';
import { shortened } from '../../src/domain/items/headline.ts';
import { Grip } from '../moving/grip.tsx';
import { press } from '../moving/pointer.ts';
import { href, itemHref, slotHref } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { clockOf, wallClock } from '../text/time.ts';
import { REASONS } from '../text/words.ts';
import { Headline } from '../ui/headline.tsx';
import { Icon } from '../ui/icon.tsx';
import { type Entry, kindOf, lookOf } from './entries.ts';
import { usePlaces } from './places.ts';

const REFUSALS_SHOWN = 2;

export function SlotCard({ entry }: { entry: Entry }) {
  const { channels, zone, may, params } = useView();
  const { onSlot } = usePlaces();
  const { id, channel, at, stored, expected, refusals } = entry;
  const kind = kindOf(entry);
  const { label, tone, icon } = lookOf(entry);

  function contents(): { text: ComponentChild; link?: string } {
    if (kind === 'filled' && expected?.itemId) {
      return {
        text: shortened(expected.text || 'No text'),
        link: itemHref({ ...expected, id: expected.itemId }),
      };
    }
    if (kind === 'gap' && may.write) {
      const ownZone = channels.find(({ name }) => name === channel)?.timezone ?? zone;
      return { text: 'Fill this slot', link: href('compose', { channel, at: wallClock(at, ownZone) }) };
    }
    if (kind !== 'stored' || !stored) return { text: kind === 'gap' ? 'Nothing to send' : 'Will be skipped' };
    if (stored.itemId) return { text: <Headline id={stored.itemId} />, link: slotHref(id) };
    return { text: stored.reason ? REASONS[stored.reason] : stored.detail, link: slotHref(id) };
  }

  const { text, link } = contents();
  const movable =
    may.write && kind === 'filled' && expected?.itemId
      ? { id: expected.itemId, channel, at, text: shortened(expected.text || 'No text', 60) }
      : undefined;
  return (
    <div
      class={`slot ${kind} ${tone}`}
      {...onSlot(entry)}
      // A finger on the card scrolls the page, so it drags only by the grip.
      onPointerDown={(event) => movable && event.pointerType === 'mouse' && press(event, movable)}
    >
      <a href={link} title={params.month && typeof text === 'string' ? text : undefined}>
        <span class="slot-head">
          <time dateTime={at}>{clockOf(at, zone)}</time>
          <span class={`state ${kind === 'filled' ? 'unseen' : ''}`}>
            <Icon name={icon} />
            <span>{label}</span>
          </span>
        </span>
        {params.all && <span class="channel">{channel}</span>}
        <span class="excerpt" dir="auto">
          {text}
        </span>
      </a>
      {movable && <Grip item={movable} />}
      {refusals.slice(0, REFUSALS_SHOWN).map((refusal) => (
        <Refusal key={refusal.itemId} {...refusal} />
      ))}
      {refusals.length > REFUSALS_SHOWN && (
        <a class="refusal warn" href={href('queue', { channel })}>
          and {refusals.length - REFUSALS_SHOWN} more
        </a>
      )}
    </div>
  );
}

function Refusal({ itemId, channel, state, reason }: Entry['refusals'][number]) {
  return (
    <a class="refusal warn" href={itemHref({ id: itemId, channel })} title={reason}>
      <b>
        <Icon name="hourglass" /> {state === 'expired' ? 'Will go stale' : `Will be ${state}`}
      </b>
      <span dir="auto">
        <Headline id={itemId} />
      </span>
    </a>
  );
}
