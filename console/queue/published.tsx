import { useState } from 'preact/hooks';
import { act } from '../data/act.ts';
import { type Item, write } from '../data/api.ts';
import { rulesOf } from '../data/rules.ts';
import { settling } from '../data/settling.ts';
import { useView } from '../shell/view.ts';
import { headline } from '../text/words.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Icon } from '../ui/icon.tsx';
import { type Choice, Menu } from '../ui/menu.tsx';
import { Outlink } from '../ui/parts.tsx';

/** What can still be done with an item that has gone out. */
export function PublishedActions({ item }: { item: Item }) {
  const { channel, may } = useView();
  const [isAsking, setAsking] = useState(false);
  const { name, addresses, publishes } = rulesOf(channel);
  const { uri, unpublished, repeat, repost, source, title } = item;
  const page = uri && !unpublished?.deletedAt && (addresses?.page?.(uri) ?? uri);
  const choices: Choice[] = [];
  const isTimeless = !source && !repost && (publishes === 'posts' || title === undefined);
  if (isTimeless && !repeat && !unpublished)
    choices.push({ label: 'Make evergreen', icon: 'leaf', run: () => settling(makeEvergreen(item)) });
  if (addresses && !unpublished?.deletedAt)
    choices.push({
      label: unpublished ? 'Unpublish again' : 'Unpublish',
      icon: 'cross',
      run: () => setAsking(true),
    });
  return (
    <div class="actions">
      {page && /^https?:/.test(page) && (
        <Outlink url={page}>
          <span class="tool" title={`Open it on ${name}`}>
            <Icon name="link" />
            <span class="unseen">Open it on {name}</span>
          </span>
        </Outlink>
      )}
      {may.write && choices.length > 0 && <Menu label="Actions" choices={choices} />}
      {isAsking && <Unpublish item={item} network={name} onClose={() => setAsking(false)} />}
    </div>
  );
}

async function makeEvergreen({ id, evergreen }: Item) {
  const edit = { id, fields: { evergreen: evergreen ?? true } };
  const done = 'It will return after a rest';
  const sequel = {
    needless: 'It is evergreen already',
    offer: { label: 'Undo', run: () => act('cancel', { id }, 'It will not return') },
  };
  // A change to it reaches its next return, and if that has been set aside it needs only to be released.
  const state = (await write('edit', { ...edit, dryRun: true }).catch(() => undefined))?.item.state;
  const isSetAside = state === 'cancelled' || state === 'held';
  return isSetAside ? act('release', { id }, done, sequel) : act('edit', edit, done, sequel);
}

/** It asks first, since this alone has no undo. */
function Unpublish({ item, network, onClose }: { item: Item; network: string; onClose(): void }) {
  const [all, setAll] = useState(false);
  const { id, group, repeat, thread } = item;
  const others = [
    group && 'delete it in its other channels',
    repeat && 'cancel its later occurrences',
  ].filter(Boolean);
  return (
    <Dialog
      title={`Delete it from ${network}?`}
      confirm="Unpublish"
      onConfirm={() => act('unpublish', { id, all }, 'Unpublished')}
      onClose={onClose}
    >
      <p class="quoted" dir="auto">
        {headline(item)}
      </p>
      <p class="muted">
        {thread && 'Its whole thread goes with it. '}This cannot be undone. It stays on the record, and is
        never sent again.
      </p>
      {others.length > 0 && (
        <label class="row">
          <input type="checkbox" checked={all} onChange={() => setAll(!all)} />
          Also {others.join(', and ')}
        </label>
      )}
    </Dialog>
  );
}
