const CIRCLE = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z';

const PATHS = {
  alert: 'M12 4 2.8 20h18.4zM12 10v4.5M12 17.3v.2',
  calendar: 'M6 5h12a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2zM4 10h16M8 3v4M16 3v4',
  chart: 'M5 20v-7M12 20V4M19 20V9',
  check: 'm5 12.5 4.5 4.5L19 7.5',
  clock: `${CIRCLE}M12 7.5V12l3 2`,
  cross: 'm6.5 6.5 11 11M17.5 6.5l-11 11',
  down: 'M12 5v14M6.5 13.5 12 19l5.5-5.5',
  edit: 'm4 20 1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5',
  feed: 'M5 11a8 8 0 0 1 8 8M5 5a14 14 0 0 1 14 14M5.5 18.5v.1',
  grip: 'M9 5.8v.4M15 5.8v.4M9 11.8v.4M15 11.8v.4M9 17.8v.4M15 17.8v.4',
  heart: 'M12 20 4.5 12.5a4.7 4.7 0 0 1 7.5-5.5 4.7 4.7 0 0 1 7.5 5.5z',
  hourglass: 'M6 3.5h12M6 20.5h12M7.5 3.5v4l9 9v4M16.5 3.5v4l-9 9v4',
  image: 'M6 4h12a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM4 17l5-5 8 8M15 9v.1',
  leaf: 'M5 20c1-6 4-9 9-11M7 15C4 8 11 4 20 4c0 10-5 15-13 11z',
  leave: 'M10 4H5v16h5M10 12h10M16 8l4 4-4 4',
  left: 'm14.5 6-6 6 6 6',
  link: 'M10 5H5v14h14v-5M14 4h6v6M20 4l-9 9',
  list: 'M9 6h11M9 12h11M9 18h11M4.5 6h.1M4.5 12h.1M4.5 18h.1',
  lock: 'M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3',
  more: 'M4.5 12a.5.5 0 1 0 1 0 .5.5 0 0 0-1 0M11.5 12a.5.5 0 1 0 1 0 .5.5 0 0 0-1 0M18.5 12a.5.5 0 1 0 1 0 .5.5 0 0 0-1 0',
  pause: 'M9 6v12M15 6v12',
  pin: 'M8 4h8M9.5 4v6L6 15h12l-3.5-5V4M12 15v6',
  play: 'M8 5v14l11-7z',
  plus: 'M12 5v14M5 12h14',
  question: 'M8.5 9a3.5 3.5 0 1 1 5.2 3c-1.1.7-1.7 1.3-1.7 2.7M12 18.5v.2',
  quote: 'M10 7H5v6h5zM10 13q0 4-4 5M19 7h-5v6h5zM19 13q0 4-4 5',
  reply: 'M4 5h16v11h-8l-4 4v-4H4z',
  right: 'm9.5 6 6 6-6 6',
  search: 'M11 5a6 6 0 1 0 0 12 6 6 0 0 0 0-12zM15.5 15.5 20 20',
  send: 'M20 4 3.5 10.5l7 3 3 7zM20 4l-9.5 9.5',
  swap: 'M4 8h15M15.5 4.5 19 8l-3.5 3.5M20 16H5M8.5 12.5 5 16l3.5 3.5',
  top: 'M5 4h14M12 20V9M7 13.5l5-5 5 5',
  up: 'M12 19V5M6.5 10.5 12 5l5.5 5.5',
  upload: 'M12 15V4M7.5 8.5 12 4l4.5 4.5M5 15v5h14v-5',
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
