import type { Problem } from '../../src/domain/errors.ts';
import type { OtherItem } from '../../src/domain/problems/finding.ts';
import { itemHref } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import type { Tone } from '../text/words.ts';
import { Headline } from './headline.tsx';
import { Said } from './said.tsx';

export const Check = ({ name }: { name: string }) => <code class="check">{name}</code>;

const PROBLEMS_LISTED = 8;

interface Props {
  problems: Problem[];
  tone: Tone;
  /** The item that is on screen already. Any other that a problem is about is quoted and linked. */
  subject?: string;
}

export const Problems = ({ problems, tone, subject }: Props) =>
  problems.length === 0 ? null : (
    <ul class={`problems ${tone}`}>
      {problems.slice(0, PROBLEMS_LISTED).map(({ check, channel, message, itemId, other }) => (
        <li>
          {check && <Check name={check} />} {channel && <b>{channel}: </b>}
          <Said text={message} />
          {itemId && itemId !== subject && <Quoted id={itemId} />}
          {other && other.id !== subject && <Quoted {...other} after={message} />}
        </li>
      ))}
      {problems.length > PROBLEMS_LISTED && <li>And {problems.length - PROBLEMS_LISTED} more.</li>}
    </ul>
  );

/** A link to another item, by its words, unless the sentence that it comes `after` has just quoted them. */
export function Quoted({ id, text, after }: OtherItem & { after?: string }) {
  const { channel } = useView();
  return (
    <a class="quoted excerpt" dir="auto" href={itemHref({ id, channel: channel.name })}>
      {text && after?.includes(text) ? 'Open it' : <Headline id={id} />}
    </a>
  );
}
