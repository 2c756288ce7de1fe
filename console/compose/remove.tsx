import { settling } from '../data/settling.ts';
import { ActButton } from '../ui/act-button.tsx';
import { Icon } from '../ui/icon.tsx';

/** Takes a part out of the draft. The next part's button then moves to where this one was. */
export const Remove = ({ what, run }: { what: string; run(): void }) => (
  <ActButton
    class="tool"
    label={`Remove ${what}`}
    run={() => {
      run();
      return settling();
    }}
  >
    <Icon name="cross" />
  </ActButton>
);
