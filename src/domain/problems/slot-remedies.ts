import type { Advice, Wordings } from './faces.ts';

/** For what takes a terminal: the other faces can only pass the word on. */
const forOperator = (cli: string, others: string): Wordings => ({ cli, api: others, console: others });

/** What to do about a slot that went wrong, or a channel that is about to. Notices and the console both give it. */
export const SLOT_REMEDIES = {
  add_stock: ({ call }) => ({
    cli: `Add, approve or release stock; ${call('forecast')} shows the gaps.`,
    console: 'Add stock, and keep a few timeless items in the reserve to stand in next time.',
  }),
  add_stock_or_pause: ({ call }) => ({
    cli: `Add, approve or release stock, or pause the channel; ${call('forecast')} shows the gaps.`,
    console: 'Add, approve or release stock, or pause the channel.',
  }),
  replace_siblings: ({ call }) => ({
    cli: `Replace them; ${call('forecast')} shows any gap.`,
    console: 'Replace them. The calendar shows any gap.',
  }),
  mend_set_aside: ({ call }) => ({
    cli: `Edit and release what was set aside; ${call('queue --state held,expired')} lists it.`,
    api: `Edit and release what was set aside; ${call('queue')} lists it, as held or expired.`,
    console: 'Mend and release what was set aside. A pinned item needs a new time.',
  }),
  restart: ({ id, call }) => ({
    cli: `${call(`resume ${id}`)} restarts the channel.`,
    api: `${call('resume')} restarts the channel.`,
    mcp: 'A person must resume the channel.',
    // The console offers a button.
    console: '',
  }),
  pin_again: ({ id, call }) => ({
    cli: `Give it a new time with ${call(`move ${id} --at TIME`)} and release it, or cancel it.`,
    api: `Give it a new time with ${call('move')} and release it, or cancel it.`,
    console: 'Give it a new time, or cancel it.',
  }),
  bring_forward: ({ call }) => ({
    cli: `Bring it forward with ${call('move ID --top')}, or cancel it. Otherwise it expires at its slot.`,
    api: `Bring it forward with ${call('move')}, or cancel it. Otherwise it expires at its slot.`,
    console: 'Move it to the top, or cancel it. Otherwise it expires at its slot.',
  }),
  approve_waiting: ({ call }) => ({
    cli: `${call('approve ID')} lets an item go out. Until then slots pass it over.`,
    api: 'Approval lets an item go out. Until then slots pass it over.',
    console: 'Approve what is waiting, so that the next slot can take it.',
  }),
  see_what_waits: ({ id, call }) => ({
    cli: `${call(`trail ${id}`)} shows what its item is waiting for.`,
    api: `${call('trail')} shows what its item is waiting for.`,
    console: 'Its trail shows what its item is waiting for.',
  }),
  see_attempts: ({ id, call }) => ({
    cli: `The next slot tries again. ${call(`trail ${id}`)} shows each attempt.`,
    api: `The next slot tries again. ${call('trail')} shows each attempt.`,
    console: 'Its item is back in the queue, or held if it was pinned. The full trail shows each attempt.',
  }),
  finish_thread: () => ({
    cli: 'The rest will not be sent. Post it by hand, as a reply to the last post that went out.',
    console: 'The rest will not be sent. Its trail links the last post that went out, for you to reply to.',
  }),
  see_report: ({ id, call }) => ({
    cli: `${call(`report --channel ${id}`)} has more.`,
    api: `${call('report')} has more.`,
    console: 'The report has more.',
  }),
  resolve: ({ id, call }) => {
    const wait = 'Do not post it by hand: the keeper settles it when the destination answers.';
    return {
      cli: `${wait} If the account is gone, use ${call(`resolve ${id} --published`)}, or --absent.`,
      api: `${wait} If the account is gone, use ${call('resolve')}.`,
      mcp: wait,
      console: `${wait} Until then the channel sends nothing else. If the destination will never answer, look there yourself and say what you find.`,
    };
  },
  log_in: ({ id, call }) =>
    forOperator(
      `Put the login right; ${call(`login ${id}`)} checks it.`,
      'Whoever runs Slotline must put the login right, or every slot will fail.',
    ),
  renew_token: ({ id, call }) =>
    forOperator(
      `Give Slotline a new one before then; ${call(`login ${id}`)} checks it.`,
      'Whoever runs Slotline must give it a new one before then.',
    ),
  check_keeper: ({ call }) =>
    forOperator(
      `${call('doctor')} shows whether the keeper is running.`,
      'Whoever runs Slotline should check that it is kept running.',
    ),
} satisfies Record<string, Advice>;
