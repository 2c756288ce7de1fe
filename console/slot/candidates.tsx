import { itemHref } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { count, type Look } from '../text/words.ts';
import { Headline } from '../ui/headline.tsx';
import { Badge } from '../ui/parts.tsx';
import { Check, Quoted } from '../ui/problems.tsx';
import { Said } from '../ui/said.tsx';
import type { Candidate } from './story.ts';

const RESULTS: Record<Candidate['result'], Look> = {
  sent: { label: 'Sent', tone: 'good', icon: 'check' },
  holding: { label: 'Claimed', tone: 'info', icon: 'send' },
  refused: { label: 'Refused', tone: 'bad', icon: 'cross' },
  waiting: { label: 'Passed over', tone: 'warn', icon: 'clock' },
  unsent: { label: 'Let go', tone: 'plain', icon: 'pause' },
};

export const Candidates = ({ candidates, unlisted }: { candidates: Candidate[]; unlisted: number }) => (
  <ol class="candidates" aria-label="Candidates">
    {candidates.map((candidate) => (
      <Row key={candidate.itemId} {...candidate} />
    ))}
    {unlisted > 0 && <li class="muted">And {count(unlisted, 'other')}.</li>}
  </ol>
);

function Row({ itemId, role, result, objection, reason }: Candidate) {
  const { channel } = useView();

  return (
    <li>
      <div class="who">
        <Badge {...RESULTS[result]} />
        <span class="muted">{role}</span>
      </div>
      <div>
        <a class="excerpt" dir="auto" href={itemHref({ id: itemId, channel: channel.name })}>
          <Headline id={itemId} />
        </a>
        {reason && (
          <p class={`why ${RESULTS[result].tone}`}>
            {objection?.check && <Check name={objection.check} />} <Said text={reason} />
            {objection?.other && <Quoted {...objection.other} after={reason} />}
          </p>
        )}
      </div>
    </li>
  );
}
