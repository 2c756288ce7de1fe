import type { Need } from '../data/api.ts';
import type { Look } from '../text/words.ts';

export const NEED_LOOKS: Record<Need['code'], Look> = {
  not_running: { label: 'Not running', tone: 'bad', icon: 'alert' },
  unconfirmed: { label: 'Unconfirmed', tone: 'doubt', icon: 'question' },
  login_failed: { label: 'Login failed', tone: 'bad', icon: 'lock' },
  login_expiring: { label: 'Token expiring', tone: 'warn', icon: 'lock' },
  destination_down: { label: 'Destination down', tone: 'bad', icon: 'alert' },
  cut_short: { label: 'Thread cut short', tone: 'warn', icon: 'reply' },
  video_trouble: { label: 'Video in trouble', tone: 'bad', icon: 'play' },
  paused: { label: 'Paused', tone: 'warn', icon: 'pause' },
  pin_paused: { label: 'Pinned in a pause', tone: 'warn', icon: 'pin' },
  pin_missed: { label: 'Missed its time', tone: 'warn', icon: 'pin' },
  held: { label: 'Held', tone: 'warn', icon: 'pause' },
  more_held: { label: 'Held', tone: 'plain', icon: 'pause' },
  not_approved: { label: 'To approve', tone: 'doubt', icon: 'question' },
  gap: { label: 'Gap', tone: 'bad', icon: 'calendar' },
  will_be_set_aside: { label: 'At risk', tone: 'warn', icon: 'hourglass' },
  stuck: { label: 'Stuck', tone: 'warn', icon: 'clock' },
  more_at_risk: { label: 'At risk', tone: 'warn', icon: 'hourglass' },
  feed_failing: { label: 'Feed failing', tone: 'bad', icon: 'link' },
  stranded_stock: { label: 'Stranded', tone: 'warn', icon: 'alert' },
};

/** Those that are counted beside a link to the list. What was set aside on purpose must not nag. */
export const pressing = (needs: Need[] = []): Need[] => needs.filter(({ urgency }) => urgency !== 'whenever');
