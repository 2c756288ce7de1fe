import type { Post } from '../../src/domain/items/post.ts';
import { EVIDENCE_KINDS, type Source } from '../../src/domain/items/source.ts';
import type { Item } from '../data/api.ts';
import { rulesOf } from '../data/rules.ts';
import { useView } from '../shell/view.ts';
import { Icon } from '../ui/icon.tsx';
import type { Draft } from './draft.ts';
import { PostFields } from './post-fields.tsx';

const MAX_POSTS = 25;

const EVIDENCE: Record<(typeof EVIDENCE_KINDS)[number], string> = {
  'page-meta': 'The page itself',
  'hn-algolia': 'Hacker News and the page',
  fxtwitter: 'A post on X',
  manual: 'My own word',
};

interface Props {
  draft: Draft;
  item?: Item;
  /** An upload ends long after it began, so a change is made to the draft as it is by then. */
  onChange(change: (draft: Draft) => Draft): void;
}

export function DraftFields({ draft, item, onChange }: Props) {
  const rules = rulesOf(useView().channel);
  const set = (fields: Partial<Draft>) => onChange((draft) => ({ ...draft, ...fields }));
  const changePost = (index: number) => (change: (post: Post) => Post) =>
    onChange((draft) => ({
      ...draft,
      posts: draft.posts.map((post, at) => (at === index ? change(post) : post)),
    }));
  return (
    <>
      {rules.fields.title === 'sends' && (
        <TextField label="Title" value={draft.title} onInput={(title) => set({ title })} />
      )}
      {draft.posts.map((post, index) => (
        <PostFields
          label={index === 0 ? 'Text' : `Post ${index + 1}`}
          post={post}
          item={item}
          rules={rules}
          onChange={changePost(index)}
          onRemove={index > 0 ? () => set({ posts: draft.posts.toSpliced(index, 1) }) : undefined}
        >
          {rules.fields.thread === 'sends' &&
            index === draft.posts.length - 1 &&
            draft.posts.length < MAX_POSTS && (
              <button
                type="button"
                class="button quiet"
                onClick={() => set({ posts: [...draft.posts, { text: '' }] })}
              >
                <Icon name="plus" />
                Thread
              </button>
            )}
        </PostFields>
      ))}
      <details open={Boolean(item?.source ?? item?.allowRepeat)}>
        <summary>Source and repeats</summary>
        <div class="stack tight">
          <SourceFields source={draft.source} onChange={(source) => set({ source })} />
          <TextField
            label="Reason to allow a repeat"
            placeholder="Such as: a weekly reminder"
            value={draft.allowRepeat}
            onInput={(allowRepeat) => set({ allowRepeat })}
          />
        </div>
      </details>
    </>
  );
}

function SourceFields({ source, onChange }: { source: Source; onChange(source: Source): void }) {
  const set = (fields: Partial<Source>) => onChange({ ...source, ...fields });
  return (
    <>
      <TextField
        label="Source, if the post is timely"
        placeholder="https://"
        value={source.url}
        onInput={(url) => set({ url })}
      />
      {source.url && (
        <label class="field">
          Its date comes from
          <select
            value={source.evidence}
            onChange={({ currentTarget }) => set({ evidence: EVIDENCE_KINDS[currentTarget.selectedIndex] })}
          >
            {EVIDENCE_KINDS.map((kind) => (
              <option key={kind} value={kind}>
                {EVIDENCE[kind]}
              </option>
            ))}
          </select>
        </label>
      )}
      {source.url && (source.evidence === 'manual' || source.publishedAt) && (
        <div class="pair">
          <TextField
            label="Published"
            placeholder="YYYY-MM-DD"
            value={source.publishedAt}
            onInput={(publishedAt) => set({ publishedAt })}
          />
          <TextField
            label="Where you saw that"
            value={source.evidenceNote}
            onInput={(evidenceNote) => set({ evidenceNote })}
          />
        </div>
      )}
    </>
  );
}

const TextField = (props: {
  label: string;
  value?: string;
  placeholder?: string;
  onInput(value: string): void;
}) => (
  <label class="field">
    {props.label}
    <input
      type="text"
      placeholder={props.placeholder}
      value={props.value ?? ''}
      onInput={({ currentTarget }) => props.onInput(currentTarget.value)}
    />
  </label>
);
