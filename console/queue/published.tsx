import { act } from '../data/act.ts';
import { type Item, write } from '../data/api.ts';
import { settling } from '../data/settling.ts';
import { useView } from '../shell/view.ts';
import { type Choice, Menu } from '../ui/menu.tsx';

/** What can still be done with an item that has gone out. */
export function PublishedActions({ item }: { item: Item }) {
  const { may } = useView();
  const choices: Choice[] = [
    { label: 'Make evergreen', icon: 'leaf', run: () => settling(makeEvergreen(item)) },
  ];
  return <div class="actions">{may.write && <Menu label="Actions" choices={choices} />}</div>;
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
