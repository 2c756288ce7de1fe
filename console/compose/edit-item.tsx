import { useState } from 'preact/hooks';
import { act } from '../data/act.ts';
import { type Item, type TrailEvent, write } from '../data/api.ts';
import { Actions } from '../queue/actions.tsx';
import { Facts } from '../queue/summary.tsx';
import { slotHref } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { ITEM_LOOKS } from '../text/words.ts';
import { Badge, Banner, PageHead, Panel } from '../ui/parts.tsx';
import { Problems } from '../ui/problems.tsx';
import { Trail } from '../ui/trail.tsx';
import { changesTo, type Draft, draftOf } from './draft.ts';
import { DraftFields } from './fields.tsx';
import { Gates, useRehearsal } from './gates.tsx';
import { Preview } from './preview.tsx';

export function EditItem({ item, events }: { item: Item; events: TrailEvent[] }) {
  const { may, zone } = useView();
  // Until the first keystroke the form follows the stored item. From then on a refresh leaves it alone.
  const [editing, setEditing] = useState<{ from: Item; draft: Draft }>();
  const [saving, setSaving] = useState(false);
  const { id, state, slotId } = item;
  const { from = item, draft = draftOf(item) } = editing ?? {};
  const fields = changesTo(draftOf(from), draft);
  const isChanged = Object.keys(fields).length > 0;
  const isEditable = may.write && state !== 'published';
  const rehearsal = useRehearsal(isEditable ? [fields, events.length] : undefined, async () => {
    const { item, warnings } = await write('edit', { id, fields, dryRun: true });
    return { item, warnings, problems: [] };
  });

  const change = (edit: (draft: Draft) => Draft) =>
    setEditing((last) => ({ from: last?.from ?? item, draft: edit(last?.draft ?? draftOf(item)) }));

  async function save() {
    setSaving(true);
    if (await act('edit', { id, fields, force: rehearsal.needsForce }, 'Saved')) setEditing(undefined);
    setSaving(false);
  }

  return (
    <>
      <PageHead title={isEditable ? 'Edit' : 'Item'} note={id}>
        <Badge {...ITEM_LOOKS[state]} />
        {slotId && (
          <a class="button" href={slotHref(slotId)}>
            Its slot
          </a>
        )}
        {!isChanged && <Actions item={item} />}
      </PageHead>
      {isChanged && !saving && from.version !== item.version && (
        <Banner tone="warn" icon="alert">
          <p>Someone else has edited this since you began. Saving replaces the fields that you changed.</p>
        </Banner>
      )}
      <div class="compose">
        {isEditable && (
          <div class="card panel stack">
            <DraftFields draft={draft} item={item} onChange={change} />
            <Gates rehearsal={rehearsal} />
            <div class="row end">
              {isChanged && item.approved && <p class="muted small">Saving voids its approval.</p>}
              <button
                type="button"
                class="button"
                disabled={!isChanged}
                onClick={() => setEditing(undefined)}
              >
                Discard
              </button>
              <button type="button" class="button primary" disabled={!isChanged || saving} onClick={save}>
                {rehearsal.needsForce ? 'Save anyway' : 'Save'}
              </button>
            </div>
          </div>
        )}
        <Preview draft={draft} item={item} at={item.publishedAt ?? rehearsal.item?.predictedAt} />
        <Panel title="History">
          <Facts item={rehearsal.item ?? item} />
          {!isEditable && item.code && item.reason && (
            <Problems problems={[{ code: item.code, message: item.reason }]} tone="warn" />
          )}
          <Trail events={events} zone={zone} />
        </Panel>
      </div>
    </>
  );
}
