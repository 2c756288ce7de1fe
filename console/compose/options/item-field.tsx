import { useState } from 'preact/hooks';
import { isAddress } from '../../../src/domain/items/reference.ts';
import type { FieldName } from '../../../src/domain/problems/fields.ts';
import { read } from '../../data/api.ts';
import { headline } from '../../text/words.ts';
import { Quoted } from '../../ui/problems.tsx';
import { useForm } from '../form.ts';
import { useAfterTyping } from '../gates.tsx';
import { Remove } from '../remove.tsx';
import { Field } from './field.tsx';

const OFFERED = 5;

interface Props {
  name: FieldName;
  value?: string;
  /** Where to look. By default, in every channel. */
  channel?: string;
  /** Set if it may be a post's address, in place of an item. */
  takesAddress?: boolean;
  onChange(value: string | undefined): void;
}

/** A field that names another item, which is found by its words and shown by them. */
export function ItemField({ name, value = '', channel, takesAddress, onChange }: Props) {
  const { item } = useForm();
  const [search, setSearch] = useState('');
  const found = useAfterTyping(search.trim() || undefined, () =>
    read('queue', { ...(channel && { channel }), search, newestFirst: true, limit: OFFERED }).catch(
      () => undefined,
    ),
  );
  const matches = found.isCurrent ? found.answer?.items.filter(({ id }) => id !== item?.id) : undefined;
  function type(text: string) {
    const isWhole = takesAddress && isAddress(text.trim());
    setSearch(isWhole ? '' : text);
    onChange(isWhole ? text.trim() : undefined);
  }
  function choose(id: string) {
    setSearch('');
    onChange(id);
  }

  return (
    <Field name={name}>
      {(control) =>
        value && !isAddress(value) ? (
          <div class="row chosen">
            <Quoted id={value} />
            <Remove what="this choice" run={() => onChange(undefined)} />
          </div>
        ) : (
          <>
            <input
              {...control}
              type="search"
              placeholder={takesAddress ? 'Paste an address, or search your posts' : 'Search by its words'}
              value={value || search}
              onInput={({ currentTarget }) => type(currentTarget.value)}
            />
            {matches?.length === 0 && <p class="muted">Nothing matches.</p>}
            {matches?.map((match) => (
              <button key={match.id} type="button" class="match" dir="auto" onClick={() => choose(match.id)}>
                {headline(match)} <span class="muted">· {match.state}</span>
              </button>
            ))}
          </>
        )
      }
    </Field>
  );
}
