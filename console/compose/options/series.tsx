import { RELATIONS } from '../../../src/domain/items/relations.ts';
import { rulesOf } from '../../data/rules.ts';
import { useView } from '../../shell/view.ts';
import { useForm } from '../form.ts';
import { ChoiceField, TextField } from './field.tsx';
import { ItemField } from './item-field.tsx';

const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

export function Series() {
  const { channel, channels } = useView();
  const { draft, set } = useForm();
  const { series, topic, sequel_to: original, relation, announces } = draft;
  const mayAnnounce = channels.some(
    (other) => other.name !== channel.name && rulesOf(other).publishes === 'articles',
  );
  return (
    <>
      <div class="pair">
        <TextField
          name="series"
          hint="Its instalments may look alike."
          value={series}
          onChange={(series) => set({ series })}
        />
        <TextField
          name="topic"
          hint="Only the first on a topic goes out."
          value={topic}
          onChange={(topic) => set({ topic })}
        />
      </div>
      <ItemField
        name="sequel_to"
        channel={channel.name}
        value={original}
        onChange={(id) => set({ sequel_to: id, relation: id && (relation ?? RELATIONS[0]) })}
      />
      {original && (
        <ChoiceField
          name="relation"
          value={relation?.toLowerCase()}
          choices={RELATIONS.map((each) => [each, capitalised(each)])}
          onChange={(relation) => set({ relation })}
        />
      )}
      {(mayAnnounce || announces) && (
        <ItemField name="announces" value={announces} onChange={(announces) => set({ announces })} />
      )}
    </>
  );
}
