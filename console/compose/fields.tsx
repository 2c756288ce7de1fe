import type { ComponentChildren } from 'preact';
import { type Form, FormContext, useForm } from './form.ts';
import { TextField } from './options/field.tsx';
import { Folds } from './options/folds.tsx';
import { PostFields } from './post-fields.tsx';

/** The fields that a new item and an edit share. What only one of them has goes `above` them, or in `children`. */
export const DraftForm = ({
  above,
  children,
  ...form
}: Form & { above?: ComponentChildren; children: ComponentChildren }) => (
  <FormContext.Provider value={form}>
    <div class="card panel stack">
      {above}
      <Heading />
      {form.draft.posts.map((part, index) => (
        <PostFields key={part.key} part={part} index={index} />
      ))}
      <Folds />
      {children}
    </div>
  </FormContext.Provider>
);

function Heading() {
  const { draft, item, set, sends } = useForm();
  // An article that came as a file has these in its front matter.
  if (!sends('title') || item?.file) return null;
  return (
    <>
      <TextField name="title" value={draft.title} onChange={(title) => set({ title })} />
      <div class="pair">
        <TextField name="summary" value={draft.summary} onChange={(summary) => set({ summary })} />
        <TextField
          name="tags"
          placeholder="With commas between"
          value={draft.tags}
          onChange={(tags) => set({ tags })}
        />
      </div>
    </>
  );
}
