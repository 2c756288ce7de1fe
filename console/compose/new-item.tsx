import { useLayoutEffect, useState } from 'preact/hooks';
import { act } from '../data/act.ts';
import { type Item, write } from '../data/api.ts';
import { useCell } from '../data/cell.ts';
import { amend, go, href, itemHref, slotHref, wayBackTo } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { dayOf } from '../text/time.ts';
import { listOf } from '../text/words.ts';
import { ActButton } from '../ui/act-button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { needsTime, placementOf, WhenFields } from '../ui/when.tsx';
import { AlsoTo, crossPostOf } from './cross-post.tsx';
import { Discard } from './discard.tsx';
import { fieldsOf, isBlank, randomId } from './draft.ts';
import { DraftForm } from './fields.tsx';
import type { Form } from './form.ts';
import { Gates, useRehearsal } from './gates.tsx';
import { Faults } from './options/field.tsx';
import { Preview } from './preview/preview.tsx';
import { type Unsent, unsavedOf, unsentIn } from './unsaved.ts';
import { useIsUploading } from './uploads.ts';

const blank = (channel: string): Unsent => ({
  id: randomId(),
  draft: { posts: [{ key: `new ${channel}`, text: '' }] },
  when: { lane: 'open', time: '' },
});

export function NewItem() {
  const { channel, channels: all, zone, params } = useView();
  const store = unsentIn(channel.name);
  const unsent = useCell(store);
  const { id, draft, when, also = [] } = unsent ?? blank(channel.name);
  const channels: Form['channels'] = [channel, ...all.filter(({ name }) => also.includes(name))];
  const update = (edit: (last: Unsent) => Unsent) => store.set(edit(store.get() ?? blank(channel.name)));
  const [asking, setAsking] = useState(false);
  // A gap's time goes into the draft once. Left in the address, it would undo a later choice at each reload.
  useLayoutEffect(() => {
    const { at: time } = params;
    if (!time) return;
    update((last) => ({ ...last, when: { lane: 'pinned', time } }));
    amend({ at: undefined });
  }, [params.at]);

  const row = { ...fieldsOf(draft), ...crossPostOf(draft, channels) };
  const input = { channel: channel.name, rows: [{ id, ...row, ...placementOf(when) }] };
  const isWhole = !isBlank(draft) && !(needsTime(when) && !when.time);
  const isUploading = useIsUploading(draft);
  const rehearsal = useRehearsal(isWhole ? input : undefined, async () => {
    const { items, skipped, warnings } = await write('add', { ...input, dryRun: true });
    const known = {
      code: 'added_before',
      message: 'This draft has been added already.',
      other: items[0] && { id: items[0].id },
    };
    return { items, warnings, problems: skipped > 0 ? [known] : [] };
  });

  /** What was typed while the request was on its way becomes an edit of the item, still to be saved. */
  function leave(item: Pick<Item, 'id' | 'version'>, address: string) {
    const latest = store.get()?.draft ?? draft;
    store.set(undefined);
    if (latest === draft) return go(address);
    unsavedOf(item.id).set({ from: draft, version: item.version, draft: latest });
    go(itemHref({ id: item.id, channel: channel.name }));
  }

  function whereToSee({ at }: Item) {
    const here = { channel: channel.name };
    if (!at) return href('queue', here);
    const day = dayOf(at, zone);
    return wayBackTo('calendar', channel.name) ?? href('calendar', { ...here, week: day, day });
  }

  const add = (force: boolean) =>
    act('add', { ...input, force }, 'Added to the queue', {
      after: ({ items: [item] }) => item && leave(item, whereToSee(item)),
    });

  // Each post is a session of its own. The channel's daily cap still holds.
  const postNow = () =>
    act('post-now', { channel: channel.name, row, session: `console-${id}` }, 'Published', {
      after: ({ slot }) => leave({ id: slot.itemId ?? id, version: '' }, slotHref(slot.id)),
    });

  const isReady = isWhole && !isUploading;
  return (
    <div class="compose">
      <DraftForm
        draft={draft}
        channels={channels}
        above={<AlsoTo value={also} onChange={(also) => update((last) => ({ ...last, also }))} />}
        problems={rehearsal.problems}
        change={(edit) => update((last) => ({ ...last, draft: edit(last.draft) }))}
      >
        <WhenFields when={when} onChange={(when) => update((last) => ({ ...last, when }))} />
        <Faults home="when" />
        <Gates rehearsal={rehearsal} subject={id}>
          <ActButton disabled={!isReady} run={() => add(true)}>
            Add anyway
          </ActButton>
        </Gates>
        <div class="row end buttons">
          <Discard store={store} disabled={!unsent || isUploading} />
          {channels.every(({ approval, paused }) => !approval && !paused) && (
            <ActButton disabled={!isReady} run={() => setAsking(true)}>
              Post now
            </ActButton>
          )}
          <ActButton class="button primary" disabled={!isReady} run={() => add(false)}>
            Add to queue
          </ActButton>
        </div>
      </DraftForm>
      <Preview draft={draft} channels={channels} rehearsal={rehearsal} />
      {asking && (
        <Dialog title="Post it now?" confirm="Publish" onConfirm={postNow} onClose={() => setAsking(false)}>
          <p>
            It goes to {listOf(channels.map(({ destination }) => destination.place))} at once, through the
            same gates. This cannot be undone.
          </p>
        </Dialog>
      )}
    </div>
  );
}
