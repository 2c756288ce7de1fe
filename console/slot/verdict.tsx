import { useState } from 'preact/hooks';
import { act } from '../data/act.ts';
import type { Slot } from '../data/api.ts';
import { rulesOf } from '../data/rules.ts';
import { href } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { wallClock } from '../text/time.ts';
import { SLOT_LOOKS } from '../text/words.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Icon } from '../ui/icon.tsx';
import { Outlink } from '../ui/parts.tsx';
import { Said } from '../ui/said.tsx';
import type { Explanation } from './explain.ts';

export function Verdict({ slot, cause, advice, next }: { slot: Slot } & Explanation) {
  const { channel: current, may, zone, now } = useView();
  const rules = rulesOf(current);
  const page = slot.uri && rules.addresses?.page?.(slot.uri);
  const { label, tone, icon } = SLOT_LOOKS[slot.state];
  const { channel } = slot;
  const isUnfilled = slot.state === 'substitute_search' && Date.parse(slot.at) > now;
  const steps = {
    compose: { label: 'Add stock', href: href('compose', { channel }) },
    aside: { label: 'See what was set aside', href: href('queue', { channel, list: 'aside' }) },
    approve: { label: 'See what is waiting', href: href('queue', { channel, list: 'approve' }) },
  };
  return (
    <section class={`verdict ${tone}`} aria-label="What happened">
      <p class="state">
        <Icon name={icon} /> {label}
      </p>
      <h2>{cause}</h2>
      {advice && (
        <p>
          <Said text={advice} />
        </p>
      )}
      {slot.uri && (
        <p>
          <Outlink url={page ?? slot.uri}>{page ? `Open it on ${rules.name}` : slot.uri}</Outlink>
        </p>
      )}
      {next && (may.write || next !== 'compose') && (
        <a class="button" href={steps[next].href}>
          {steps[next].label}
        </a>
      )}
      {isUnfilled && may.write && (
        <a class="button" href={href('compose', { channel, at: wallClock(slot.at, zone) })}>
          Write a post for it
        </a>
      )}
      {slot.state === 'unconfirmed' && may.write && <Resolve id={slot.id} />}
    </section>
  );
}

const FINDINGS = {
  published: {
    label: 'It was published',
    effect: 'The slot counts as filled, and its item is never sent again.',
  },
  absent: {
    label: 'It is not there',
    effect:
      'The slot counts as breached, and its item goes back to the queue. Be sure that no request is still on its way.',
  },
};

function Resolve({ id }: { id: string }) {
  const [as, setAs] = useState<keyof typeof FINDINGS>();
  return (
    <div class="row">
      {(['published', 'absent'] as const).map((finding) => (
        <button key={finding} type="button" class="button" onClick={() => setAs(finding)}>
          {FINDINGS[finding].label}
        </button>
      ))}
      {as && (
        <Dialog
          title={FINDINGS[as].label}
          confirm="Resolve the slot"
          onConfirm={() => act('resolve', { id, as }, 'Resolved')}
          onClose={() => setAs(undefined)}
        >
          <p>{FINDINGS[as].effect} This cannot be undone.</p>
        </Dialog>
      )}
    </div>
  );
}
