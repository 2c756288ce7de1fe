import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import type { Problem } from '../../../src/domain/errors.ts';
import { FIELD_LABELS, type FieldName } from '../../../src/domain/problems/fields.ts';
import { Problems } from '../../ui/problems.tsx';
import { useForm } from '../form.ts';

// A field goes by the label that the server's sentences call it by, and has their objections beneath it.

/** What is wrong at one place in the form, after any problems of that place's `own`. */
export function Faults({ home, id, own = [] }: { home: string; id?: string; own?: Problem[] }) {
  // Its `itemId` is the draft's own, which may not be stored, and so is not to be linked.
  const problems = useForm()
    .problemsAt(home)
    .map(({ itemId: _, ...problem }) => problem);
  return (
    <div id={id} class="faults" data-home={home} aria-live="polite">
      <Problems problems={[...own, ...problems]} tone="bad" />
    </div>
  );
}

interface Props<T> {
  name: FieldName;
  value: T | undefined;
  hint?: string;
  onChange(value: T): void;
}

type Control = { id: string; 'aria-invalid': boolean; 'aria-describedby': string };

export function Field(
  props: Pick<Props<unknown>, 'name' | 'hint'> & { children(control: Control): ComponentChildren },
) {
  const problems = useForm().problemsAt(props.name);
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{FIELD_LABELS[props.name]}</label>
      {props.children({ id, 'aria-invalid': problems.length > 0, 'aria-describedby': `${id}-notes` })}
      <div id={`${id}-notes`} class="notes">
        {props.hint && <p class="muted">{props.hint}</p>}
        <Faults home={props.name} />
      </div>
    </div>
  );
}

type Typed = Props<string> & {
  placeholder?: string;
  type?: 'datetime-local' | 'number';
  suggestions?: string[];
};

export const TextField = ({ name, hint, value = '', type, placeholder, suggestions, onChange }: Typed) => (
  <Field name={name} hint={hint}>
    {(control) => (
      <>
        <input
          {...control}
          {...{ type }}
          placeholder={placeholder}
          list={suggestions && `${control.id}-list`}
          value={value}
          onInput={({ currentTarget }) => onChange(currentTarget.value)}
        />
        {suggestions && (
          <datalist id={`${control.id}-list`}>
            {suggestions.map((each) => (
              <option key={each} value={each} />
            ))}
          </datalist>
        )}
      </>
    )}
  </Field>
);

export function ChoiceField<T extends string | undefined>(props: Props<T> & { choices: [T, string][] }) {
  const { name, hint, value, choices, onChange } = props;
  return (
    <Field name={name} hint={hint}>
      {(control) => (
        <select
          {...control}
          value={value ?? ''}
          onChange={({ currentTarget }) => {
            const chosen = choices[currentTarget.selectedIndex];
            if (chosen) onChange(chosen[0]);
          }}
        >
          {choices.map(([choice, label]) => (
            <option key={choice} value={choice ?? ''}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Ticks<T extends string>(props: {
  label: string;
  value: T[];
  choices: [T, string][];
  onChange(value: T[]): void;
}) {
  const { label, value, choices, onChange } = props;
  return (
    <fieldset class="ticks" aria-label={label}>
      {choices.map(([choice, label]) => (
        <label key={choice}>
          <input
            type="checkbox"
            checked={value.includes(choice)}
            onChange={({ currentTarget }) =>
              onChange(currentTarget.checked ? [...value, choice] : value.filter((each) => each !== choice))
            }
          />
          {label}
        </label>
      ))}
    </fieldset>
  );
}
