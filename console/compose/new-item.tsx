import { useEffect, useState } from 'preact/hooks';
import { act } from '../data/act.ts';
import { write } from '../data/api.ts';
import { go, href, slotHref } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { Dialog } from '../ui/dialog.tsx';
import { needsTime, placementOf, type When, WhenFields } from '../ui/when.tsx';
import { BLANK, type Draft, fieldsOf, isBlank } from './draft.ts';
import { DraftFields } from './fields.tsx';
import { Gates, useRehearsal } from './gates.tsx';
import { Preview } from './preview.tsx';

/** By channel, so that a look at the calendar does not cost a half-written post. */
const unsent = new Map<string, Draft>();

export function NewItem() {
  const { channel, params } = useView();
  const [draft, setDraft] = useState(unsent.get(channel.name) ?? BLANK);
  const [when, setWhen] = useState<When>({ lane: params.at ? 'pinned' : 'open', time: params.at ?? '' });
  const [step, setStep] = useState<'writing' | 'asking' | 'sending'>('writing');
  // Each post is a session of its own. The channel's daily cap still holds.
  const [session] = useState(() => `console-${crypto.getRandomValues(new Uint32Array(1))}`);
  useEffect(() => void unsent.set(channel.name, draft), [draft]);

  const input = { channel: channel.name, rows: [{ ...fieldsOf(draft), ...placementOf(when) }] };
  const isReady = !isBlank(draft) && !(needsTime(when) && !when.time);
  const rehearsal = useRehearsal(isReady ? input : undefined, async () => {
    const { items, skipped, warnings } = await write('add', { ...input, dryRun: true });
    const known = {
      code: 'same_text',
      check: 'duplicate',
      message: `This very item was added before, and is ${items[0]?.state}.`,
    };
    return { item: items[0], warnings, problems: skipped > 0 ? [known] : [] };
  });

  function leaveFor(address: string) {
    unsent.delete(channel.name);
    go(address);
  }

  async function add(force: boolean) {
    setStep('sending');
    const result = await act('add', { ...input, force }, 'Added to the queue');
    setStep('writing');
    if (result) leaveFor(href('queue', { channel: channel.name }));
  }

  async function postNow() {
    setStep('sending');
    const result = await act(
      'post-now',
      { channel: channel.name, row: fieldsOf(draft), session },
      'Published',
    );
    setStep('writing');
    if (result) leaveFor(slotHref(result.slot.id));
    return result;
  }

  const idle = isReady && step !== 'sending';
  return (
    <div class="compose">
      <div class="card panel stack">
        <DraftFields draft={draft} onChange={setDraft} />
        <WhenFields when={when} onChange={setWhen} />
        <Gates rehearsal={rehearsal} />
        <div class="row end">
          {!channel.approval && !channel.paused && (
            <button type="button" class="button" disabled={!idle} onClick={() => setStep('asking')}>
              Post now
            </button>
          )}
          <button
            type="button"
            class="button primary"
            disabled={!idle}
            onClick={() => add(rehearsal.needsForce)}
          >
            {rehearsal.needsForce ? 'Add anyway' : 'Add to queue'}
          </button>
        </div>
      </div>
      <Preview draft={draft} at={rehearsal.item?.predictedAt} />
      {step === 'asking' && (
        <Dialog title="Post it now?" confirm="Publish" onConfirm={postNow} onClose={() => setStep('writing')}>
          <p>
            It goes to {channel.destination.place} at once, through the same gates. This cannot be undone.
          </p>
        </Dialog>
      )}
    </div>
  );
}
