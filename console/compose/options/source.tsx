import { EVIDENCE_KINDS, type Source } from '../../../src/domain/items/source.ts';
import { useForm } from '../form.ts';
import { ChoiceField, TextField } from './field.tsx';

const EVIDENCE: Record<(typeof EVIDENCE_KINDS)[number], string> = {
  'page-meta': 'The page itself',
  'hn-algolia': 'Hacker News and the page',
  fxtwitter: 'A post on X',
  manual: 'My own word',
};

export function SourceAndRepeats() {
  const { draft, set } = useForm();
  const { source = { url: '', evidence: 'page-meta' }, allowRepeat } = draft;
  const setSource = (fields: Partial<Source>) => set({ source: { ...source, ...fields } });
  return (
    <>
      <TextField
        name="source"
        placeholder="https://"
        hint="It makes the post timely: it must go out while this is fresh."
        value={source.url}
        onChange={(url) => setSource({ url })}
      />
      {source.url && (
        <ChoiceField
          name="evidence"
          value={source.evidence}
          choices={EVIDENCE_KINDS.map((kind) => [kind, EVIDENCE[kind]])}
          onChange={(evidence) => setSource({ evidence })}
        />
      )}
      {source.url && (source.evidence === 'manual' || source.publishedAt) && (
        <div class="pair">
          <TextField
            name="publishedAt"
            placeholder="YYYY-MM-DD"
            value={source.publishedAt}
            onChange={(publishedAt) => setSource({ publishedAt })}
          />
          <TextField
            name="evidenceNote"
            value={source.evidenceNote}
            onChange={(evidenceNote) => setSource({ evidenceNote })}
          />
        </div>
      )}
      <TextField
        name="allowRepeat"
        placeholder="Such as: a weekly reminder"
        value={allowRepeat}
        onChange={(allowRepeat) => set({ allowRepeat })}
      />
    </>
  );
}
