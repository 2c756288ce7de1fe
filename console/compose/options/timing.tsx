import { useView } from '../../shell/view.ts';
import { useForm } from '../form.ts';
import { TextField } from './field.tsx';

export function Timing() {
  const { zone } = useView();
  const { draft, channels, set } = useForm();
  const categories = channels.flatMap(({ categories }) => categories.map(({ name }) => name));
  return (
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
  );
}
