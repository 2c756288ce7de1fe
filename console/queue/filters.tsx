import { useEffect, useState } from 'preact/hooks';
import { amend } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import type { List } from './lists.ts';

const TYPING_PAUSE = 250;

/** They are kept in the address, so that they outlast a visit to an item. */
export function Filters({ list }: { list: List }) {
  const { channel, params } = useView();
  const [typed, setTyped] = useState(params.search ?? '');
  useEffect(() => {
    const search = typed.trim() || undefined;
    if (search === params.search) return undefined;
    const timer = setTimeout(() => amend({ search, shown: undefined }), TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [typed]);
  // A link may change the search too.
  useEffect(
    () => setTyped((typed) => (typed.trim() === (params.search ?? '') ? typed : (params.search ?? ''))),
    [params.search],
  );

  const select = (name: string, label: string, any: string, options: [value: string, label: string][]) =>
    options.length > 0 && (
      <select
        aria-label={label}
        value={params[name] ?? ''}
        onChange={({ currentTarget }) =>
          amend({ [name]: currentTarget.value || undefined, shown: undefined })
        }
      >
        {[['', any], ...options].map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    );
  const categories = new Set(
    [...channel.categories.map(({ name }) => name), params.category ?? ''].filter(Boolean),
  );
  return (
    <>
      <input
        type="search"
        aria-label="Search this list"
        placeholder="Search"
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      {select(
        'only',
        'Show only',
        'Everything',
        list.parts.map(({ id, label }) => [id, label]),
      )}
      {select(
        'category',
        'Category',
        'Any category',
        [...categories].map((name) => [name, name]),
      )}
    </>
  );
}
