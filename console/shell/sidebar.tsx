import { act } from '../data/act.ts';
import { signOut } from '../data/token.ts';
import { pressing } from '../needs/looks.ts';
import { ActButton } from '../ui/act-button.tsx';
import { Icon, type IconName } from '../ui/icon.tsx';
import { type Choice, Menu } from '../ui/menu.tsx';
import { amend, go, href, type Page } from './route.ts';
import { useView } from './view.ts';

const SECTIONS: { page: Page; label: string; icon: IconName; within?: Page }[] = [
  { page: 'calendar', label: 'Calendar', icon: 'calendar', within: 'slot' },
  { page: 'queue', label: 'Queue', icon: 'list', within: 'item' },
  { page: 'needs', label: 'Needs you', icon: 'alert' },
  { page: 'import', label: 'Import', icon: 'upload', within: 'feeds' },
  { page: 'report', label: 'Report', icon: 'chart' },
];

/** A column on a wide screen. On a phone its links become a bar along the bottom. */
export function Sidebar({ page }: { page: string }) {
  const { channel, channels, may, params } = useView();
  const section = SECTIONS.find((each) => each.page === page || each.within === page)?.page;
  const here = { channel: channel.name };
  const switchOne: Choice = channel.paused
    ? { label: `Resume ${channel.name}`, icon: 'play', run: () => act('resume', here, 'Resumed') }
    : {
        label: `Pause only ${channel.name}`,
        icon: 'pause',
        urgent: true,
        run: () => act('pause', here, 'Paused'),
      };
  const leave: Choice = { label: 'Sign out', icon: 'leave', urgent: true, run: signOut };
  // An item or a slot is of one channel. Any other page stays as it is, with its week and its list.
  const switchTo = (channel: string) =>
    section && params.id ? go(href(section, { channel })) : amend({ channel });
  return (
    <header class="sidebar">
      <a class="brand" href={href('calendar', here)} aria-label="Slotline">
        <img src="icon.svg" alt="" width="26" height="26" />
        <span>Slotline</span>
      </a>
      <select
        aria-label="Channel"
        value={channel.name}
        onChange={({ currentTarget }) => switchTo(currentTarget.value)}
      >
        {channels.map(({ name, paused }) => (
          <option key={name} value={name}>
            {paused ? `${name} (paused)` : name}
          </option>
        ))}
      </select>
      <nav aria-label="Pages">
        {SECTIONS.map(({ page, label, icon }) => (
          <a key={page} href={href(page, here)} aria-current={page === section && 'page'}>
            <Icon name={icon} />
            {label}
            {page === 'needs' && <Tally />}
          </a>
        ))}
        {may.write && (
          <a class="new" href={href('compose', here)} aria-current={page === 'compose' && 'page'}>
            <Icon name="plus" />
            Compose
          </a>
        )}
      </nav>
      <div class="row foot">
        {may.write && <PauseAll paused={channels.every(({ paused }) => paused)} />}
        <Menu label="More" choices={may.write && channels.length > 1 ? [switchOne, leave] : [leave]} />
      </div>
    </header>
  );
}

function Tally() {
  const needs = pressing(useView().needs.data);
  if (needs.length === 0) return null;
  return <span class={`tally ${needs[0]?.urgency === 'now' ? 'bad' : 'warn'}`}>{needs.length}</span>;
}

/** It asks no question first, since a pause may be racing a send. It never turns into its own undoing. */
const PauseAll = ({ paused }: { paused: boolean }) => (
  <ActButton urgent disabled={paused} run={() => act('pause', {}, 'Everything is paused')}>
    <Icon name="pause" />
    {paused ? 'All paused' : 'Pause all'}
  </ActButton>
);
