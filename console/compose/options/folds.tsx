import type { FunctionComponent } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { FieldName } from '../../../src/domain/problems/fields.ts';
import type { RemedyName } from '../../../src/domain/problems/remedies.ts';
import { rulesOf } from '../../data/rules.ts';
import { fieldsOf } from '../draft.ts';
import { homeOf, useForm } from '../form.ts';
import { Audience } from './audience.tsx';
import { Links } from './links.tsx';
import { Series } from './series.tsx';
import { SourceAndRepeats } from './source.tsx';
import { Timing } from './timing.tsx';

interface Fold {
  title: string;
  Fields: FunctionComponent;
  names: FieldName[];
  /** Advice that is followed in this fold. */
  remedies?: RemedyName[];
  onlyForPosts?: true;
}

const FOLDS: Fold[] = [
  {
    title: 'Audience',
    Fields: Audience,
    names: ['langs', 'visibility', 'replies', 'spoiler', 'labels'],
    onlyForPosts: true,
  },
  {
    title: 'Quote, reply and card',
    Fields: Links,
    names: ['quote', 'replyTo', 'repost', 'card'],
    onlyForPosts: true,
  },
  {
    title: 'Series and sequel',
    Fields: Series,
    names: ['series', 'topic', 'sequel_to', 'relation', 'announces'],
    remedies: ['follow_up'],
  },
  {
    title: 'Category, returns and expiry',
    Fields: Timing,
    names: ['category', 'expiresAt', 'evergreen', 'repeat'],
  },
  {
    title: 'Source and repeats',
    Fields: SourceAndRepeats,
    names: ['source', 'allowRepeat'],
    remedies: ['allow_repeat'],
  },
];

/** The fields that most posts do without. */
export function Folds() {
  const hasPosts = useForm().channels.some((channel) => rulesOf(channel).publishes === 'posts');
  return (
    <div class="folds">
      {FOLDS.map((fold) => (hasPosts || !fold.onlyForPosts) && <Folded key={fold.title} {...fold} />)}
    </div>
  );
}

/** It opens by itself if it holds something, or if a problem points into it. Only its user closes it. */
function Folded({ title, Fields, names, remedies = [] }: Fold) {
  const { draft, problems } = useForm();
  const row = fieldsOf(draft);
  const isUsed = names.some((name) => row[name] !== null);
  const isWanted = problems.some(
    (problem) =>
      names.some((name) => name === homeOf(problem)) ||
      remedies.some((name) => problem.remedies?.includes(name)),
  );
  const [open, setOpen] = useState(isUsed);
  useLayoutEffect(() => void (isWanted && setOpen(true)), [isWanted]);
  return (
    <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {title}
        {isUsed && !open && <span class="badge info">Set</span>}
      </summary>
      <div class="stack tight">
        <Fields />
      </div>
    </details>
  );
}
