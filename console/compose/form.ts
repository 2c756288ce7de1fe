import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Problem } from '../../src/domain/errors.ts';
import type { OptionalField } from '../../src/domain/schedule/destination-rules.ts';
import type { Channel, Item } from '../data/api.ts';
import { rulesOf } from '../data/rules.ts';
import type { Draft } from './draft.ts';

/** What every field of the form is drawn for. */
export interface Form {
  draft: Draft;
  /** The item that is being edited, if it is not a new one. */
  item?: Item;
  /** Those that it goes to. The first is the one on screen. */
  channels: [Channel, ...Channel[]];
  /** What the gates have against it. */
  problems: Problem[];
  /** An upload ends long after it began, so a change is made to the draft as it is by then. */
  change(edit: (draft: Draft) => Draft): void;
}

export const FormContext = createContext<Form | undefined>(undefined);

export function useForm() {
  const form = useContext(FormContext);
  if (!form) throw new Error('A field was drawn outside its form.');
  return {
    ...form,
    set: (fields: Partial<Draft>) => form.change((draft) => ({ ...draft, ...fields })),
    sends: (field: OptionalField) =>
      form.channels.some((channel) => rulesOf(channel).fields[field] === 'sends'),
    problemsAt: (home: string) => form.problems.filter((problem) => homeOf(problem) === home),
  };
}

const IN_A_POST = ['text', 'images', 'video'];

/** Where in the form a problem is shown: at one post of the thread, or at the field that its path starts with. */
export function homeOf({ field = '' }: Problem): string {
  const [name = '', index] = field.split('.');
  if (name === 'thread' && index) return `post ${Number(index) + 1}`;
  if (name === 'at' || name === 'plannedFor') return 'when';
  return IN_A_POST.includes(name) ? 'post 0' : name;
}
