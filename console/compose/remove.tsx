import { settling } from '../data/settling.ts';
import { ActButton } from '../ui/act-button.tsx';
import { Icon, type IconName } from '../ui/icon.tsx';

/** Removes or moves a part of the draft. Another part's button then comes to where this one was. */
export const Rearrange = ({ label, icon, run }: { label: string; icon: IconName; run(): void }) => (
  <ActButton
    class="tool"
    label={label}
    title={label}
    run={() => {
      run();
      return settling();
    }}
  >
    <Icon name={icon} />
  </ActButton>
);

export const Remove = ({ what, run }: { what: string; run(): void }) => (
  <Rearrange label={`Remove ${what}`} icon="cross" run={run} />
);
