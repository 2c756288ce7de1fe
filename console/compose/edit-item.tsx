import { useState } from 'preact/hooks';
import { act } from '../data/act.ts';
import { type Item, type TrailEvent, write } from '../data/api.ts';
import { useCell } from '../data/cell.ts';
import { Actions } from '../queue/actions.tsx';
import { Facts } from '../queue/summary.tsx';
import { slotHref } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { ITEM_LOOKS, whyNot } from '../text/words.ts';
import { ActButton } from '../ui/act-button.tsx';
import { Badge, Banner, PageHead, Panel } from '../ui/parts.tsx';
import { Problems } from '../ui/problems.tsx';
import { Trail } from '../ui/trail.tsx';
import { Discard } from './discard.tsx';
import { changesTo, type Draft, draftOf } from './draft.ts';
import { DraftForm } from './fields.tsx';
import { Gates, useRehearsal } from './gates.tsx';
import { Ticks } from './options/field.tsx';
import { Preview } from './preview/preview.tsx';
import { type Unsaved, unsavedOf } from './unsaved.ts';
import { useIsUploading } from './uploads.ts';

export function EditItem({ item, events }: { item: Item; events: TrailEvent[] }) {
  const { channel, may, zone } = useView();
  const { id, state, slotId } = item;
  // Until the first keystroke the form follows the stored item. From then on a refresh leaves it alone.
  const store = unsavedOf(id);
  const stored = draftOf(item, zone);
  const untouched: Unsaved = { from: stored, version: item.version, draft: stored };
  const { from, version, draft, all = false } = useCell(store) ?? untouched;
  const [saving, setSaving] = useState(false);
  const fields = changesTo(from, draft);
  const isChanged = Object.keys(fields).length > 0;
  const isEditable = may.write && state !== 'published';
  const isUploading = useIsUploading(draft);
  const rehearsal = useRehearsal(isEditable ? [fields, all, events.length] : undefined, async () => {
    const { item, items = [item], warnings } = await write('edit', { id, fields, all, dryRun: true });
    return { items, warnings, problems: [] };
  });

  function change(edit: (draft: Draft) => Draft) {
    const last = store.get();
    // Typing that was taken back is no edit, and must not hide what others have changed since.
    const base = last && (saving || isChanged || last.version === item.version) ? last : untouched;
    store.set({ ...base, draft: edit(base.draft) });
  }

  async function save(force: boolean) {
    setSaving(true);
    await act('edit', { id, fields, all, force }, 'Saved', {
      // What was typed while it was on its way is still to be saved.
      after({ item, items }) {
        const { version } = items?.find((each) => each.id === id) ?? item;
        const latest = store.get()?.draft ?? draft;
        store.set(latest === draft ? undefined : { from: draft, version, all, draft: latest });
      },
    });
    setSaving(false);
  }

  const shown = isEditable && (isChanged || saving || version === item.version) ? draft : stored;
  const others = [item.group && 'channels', item.origin && !item.evergreen && 'occurrences']
    .filter(Boolean)
    .join(' and ');
  const why = !isEditable && whyNot(item);
  return (
    <>
      <PageHead title={isEditable ? 'Edit' : 'Item'} note={`${channel.name} · ${zone} · ${id}`}>
        <Badge {...ITEM_LOOKS[state]} />
        {slotId && (
          <a class="button" href={slotHref(slotId)}>
            Its slot
          </a>
        )}
        {!(isEditable && (isChanged || isUploading)) && <Actions item={item} />}
      </PageHead>
      {isChanged && isEditable && !saving && version !== item.version && (
        <Banner tone="warn" icon="alert">
          <p>Someone else has edited this since you began. Saving replaces the fields that you changed.</p>
        </Banner>
      )}
      {isChanged && state === 'published' && (
        <Banner tone="warn" icon="alert">
          <div class="stack tight missed">
            <p>
              <b>It went out before your edit was saved.</b> The preview shows what was sent. You had written:
            </p>
            {draft.posts.map(({ key, text }) => (
              <p key={key} class="whole quoted" dir="auto">
                {text}
              </p>
            ))}
          </div>
          <Discard store={store} />
        </Banner>
      )}
      <div class="compose">
        {isEditable && (
          <DraftForm
            draft={shown}
            item={item}
            channels={[channel]}
            problems={rehearsal.problems}
            change={change}
          >
            {isChanged && others && (
              <Ticks
                label="Reach"
                value={all ? ['all'] : []}
                choices={[['all', `Make this change in its other ${others} too`]]}
                onChange={(ticked) => store.set({ from, version, draft, all: ticked.length > 0 })}
              />
            )}
            <Gates rehearsal={rehearsal} subject={id}>
              <ActButton disabled={isUploading} run={() => save(true)}>
                Save anyway
              </ActButton>
            </Gates>
            <div class="row end buttons">
              {isChanged && item.approved && <p class="muted small">Saving voids its approval.</p>}
              <Discard store={store} disabled={!isChanged || isUploading} />
              <ActButton class="button primary" disabled={!isChanged || isUploading} run={() => save(false)}>
                Save
              </ActButton>
            </div>
          </DraftForm>
        )}
        <Preview draft={shown} item={item} channels={[channel]} rehearsal={rehearsal} />
        <Panel title="History">
          <Facts item={rehearsal.items.find((each) => each.id === id) ?? item} />
          {why && <Problems problems={[why]} tone="warn" />}
          <Trail events={events} zone={zone} />
        </Panel>
      </div>
    </>
  );
}
