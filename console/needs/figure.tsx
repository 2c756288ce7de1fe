import { href } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { count } from '../text/words.ts';
import { Figure } from '../ui/parts.tsx';
import { NEED_LOOKS, pressing } from './looks.ts';

const KINDS_NAMED = 3;

/** Of every channel, since trouble in one that is not on screen is the easiest to miss. */
export function NeedsFigure() {
  const { channel, needs } = useView();
  if (!needs.data) return <Figure label="Needs you" value="–" />;
  const all = pressing(needs.data);
  const kinds = [...new Set(all.map(({ code }) => NEED_LOOKS[code].label))];
  return (
    <Figure label="Needs you" value={all.length > 0 ? count(all.length, 'thing') : 'Nothing'}>
      {all.length > 0 ? (
        <a href={href('needs', { channel: channel.name })}>{kinds.slice(0, KINDS_NAMED).join(' · ')}</a>
      ) : (
        'All is in hand'
      )}
    </Figure>
  );
}
