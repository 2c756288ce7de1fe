import type { REPLIERS, SELF_LABELS, Visibility } from '../../../src/domain/items/post.ts';
import { FIELD_LABELS } from '../../../src/domain/problems/fields.ts';
import { useForm } from '../form.ts';
import { ChoiceField, TextField, Ticks } from './field.tsx';

export const VISIBILITY_WORDS: Record<Visibility, string> = {
  public: 'Public',
  unlisted: 'Unlisted',
  private: 'Followers only',
  direct: 'Only those mentioned',
};

const REPLIER_WORDS: Record<(typeof REPLIERS)[number], string> = {
  mentioned: 'People it mentions',
  following: 'People you follow',
  followers: 'Your followers',
};

export const LABEL_WORDS: Record<(typeof SELF_LABELS)[number], string> = {
  sexual: 'Suggestive',
  nudity: 'Nudity',
  porn: 'Adult',
  'graphic-media': 'Graphic media',
};

const choicesOf = <T extends string>(words: Record<T, string>) => Object.entries(words) as [T, string][];

export function Audience() {
  const { draft, set, sends } = useForm();
  const { langs, visibility, spoiler, labels = [] } = draft;
  return (
    <>
      <div class="pair">
        {sends('langs') && (
          <TextField
            name="langs"
            placeholder="Such as: en, pt-BR"
            value={langs}
            onChange={(langs) => set({ langs })}
          />
        )}
        {sends('visibility') && (
          <ChoiceField
            name="visibility"
            value={visibility}
            choices={[[undefined, "The channel's usual"], ...choicesOf(VISIBILITY_WORDS)]}
            onChange={(visibility) => set({ visibility })}
          />
        )}
      </div>
      {sends('replies') && <Replies />}
      {sends('spoiler') && (
        <TextField
          name="spoiler"
          hint="Readers see this in place of the text, until they open it."
          value={spoiler}
          onChange={(spoiler) => set({ spoiler })}
        />
      )}
      {sends('labels') && (
        <div class="field">
          {FIELD_LABELS.labels}
          <Ticks
            label={FIELD_LABELS.labels}
            value={labels}
            choices={choicesOf(LABEL_WORDS)}
            onChange={(labels) => set({ labels })}
          />
        </div>
      )}
    </>
  );
}

function Replies() {
  const {
    draft: { replies },
    set,
  } = useForm();
  const who = replies === undefined ? 'everyone' : replies.length === 0 ? 'nobody' : 'some';
  const lists = (replies ?? []).filter((rule) => !(rule in REPLIER_WORDS));
  return (
    <>
      <ChoiceField
        name="replies"
        value={who}
        choices={choicesOf({ everyone: 'Everyone', some: 'Only some', nobody: 'Nobody' })}
        onChange={(who) => set({ replies: { everyone: undefined, some: ['mentioned'], nobody: [] }[who] })}
      />
      {who === 'some' && (
        <Ticks<string>
          label="Only these"
          value={replies ?? []}
          choices={[
            ...choicesOf(REPLIER_WORDS),
            ...lists.map((list): [string, string] => [list, `The list ${list}`]),
          ]}
          onChange={(replies) => set({ replies })}
        />
      )}
    </>
  );
}
