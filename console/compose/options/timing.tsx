import type { EvergreenTerms } from '../../../src/domain/items/timing.ts';
import { useView } from '../../shell/view.ts';
import { useForm } from '../form.ts';
import { ChoiceField, TextField } from './field.tsx';

export function Timing() {
  const { zone } = useView();
  const { draft, channels, set } = useForm();
  const categories = channels.flatMap(({ categories }) => categories.map(({ name }) => name));
  return (
    <>
      <div class="pair">
        <TextField
          name="category"
          hint="It takes only the slots of its category, if there are any."
          suggestions={[...new Set(categories)]}
          value={draft.category}
          onChange={(category) => set({ category })}
        />
        <TextField
          name="expiresAt"
          type="datetime-local"
          hint={`It never goes out after this, in ${zone}.`}
          value={draft.expiresAt}
          onChange={(expiresAt) => set({ expiresAt })}
        />
      </div>
      <Repeat />
      <Evergreen />
    </>
  );
}

function Evergreen() {
  const {
    draft: { evergreen },
    set,
  } = useForm();
  const terms = typeof evergreen === 'object' ? evergreen : {};
  function setTerms(fields: EvergreenTerms) {
    const given = Object.entries({ ...terms, ...fields }).filter(([, value]) => value);
    set({ evergreen: given.length > 0 ? Object.fromEntries(given) : true });
  }
  return (
    <>
      <ChoiceField
        name="evergreen"
        value={evergreen ? 'yes' : 'no'}
        choices={[
          ['no', 'No: it goes out once'],
          ['yes', 'Yes: it rests, and returns when a slot would be empty'],
        ]}
        onChange={(choice) => set({ evergreen: choice === 'yes' || undefined })}
      />
      {evergreen && (
        <div class="pair">
          <TextField
            name="after"
            placeholder="Such as 30d, or the channel's usual"
            value={terms.after}
            onChange={(after) => setTerms({ after })}
          />
          <TextField
            name="times"
            type="number"
            placeholder="No limit"
            value={terms.times?.toString()}
            onChange={(times) => setTerms({ times: Number(times) })}
          />
          <TextField
            name="until"
            type="datetime-local"
            value={terms.until}
            onChange={(until) => setTerms({ until })}
          />
        </div>
      )}
    </>
  );
}

const REPEATS = { '': 'No', daily: 'Daily', weekly: 'Weekly', monthly: 'Monthly', yearly: 'Yearly' };
const A_RULE = 'FREQ=WEEKLY;BYDAY=MO,TH';

function Repeat() {
  const {
    draft: { repeat },
    set,
  } = useForm();
  // A rule that is being typed may be empty for a moment, which is not the same as none.
  const isRule = repeat !== undefined && (repeat === '' || !Object.hasOwn(REPEATS, repeat));
  return (
    <div class="pair">
      <ChoiceField<string>
        name="repeat"
        hint={repeat && 'The time that it is pinned to is the first.'}
        value={isRule ? A_RULE : repeat}
        choices={[...Object.entries(REPEATS), [A_RULE, 'By a rule']]}
        onChange={(choice) => set({ repeat: choice || undefined })}
      />
      {isRule && (
        <TextField
          name="rule"
          hint="As RFC 5545 writes one."
          value={repeat}
          onChange={(repeat) => set({ repeat })}
        />
      )}
    </div>
  );
}
