import type { Channel } from '../data/api.ts';
import { rulesOf } from '../data/rules.ts';
import { useForm } from './form.ts';

const NEARLY_FULL = 0.9;

/** Measured by the code that sends it, so a long link counts as that network counts it. */
export function Counter({ channel, text }: { channel: Channel; text: string }) {
  const { draft, channels } = useForm();
  const measured = rulesOf(channel).limits.text?.measure(text, { spoiler: draft.spoiler });
  if (!measured) return null;
  const { used, limit, unit } = measured;
  const tone = used > limit ? 'bad' : used > limit * NEARLY_FULL ? 'warn' : 'info';
  return (
    <span class={`counter ${tone}`}>
      {channels.length > 1 && `${channel.name} `}
      {used} / {limit}
      {unit === 'bytes' && ' bytes'}
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <circle cx="12" cy="12" r="9" />
        <circle cx="12" cy="12" r="9" pathLength={limit} stroke-dasharray={`${used} ${limit}`} />
      </svg>
    </span>
  );
}
