import type { Advice } from './faces.ts';

/** How to ask again, after a request that cannot be met as it was put. */
export const REQUEST_REMEDIES = {
  list_items: ({ call }) => ({ cli: `${call('queue')} lists the ids.`, console: '' }),
  list_labels: ({ call }) => ({ cli: `${call('queue')} shows the labels.`, console: '' }),
  list_trails: ({ call }) => ({
    cli: `${call('slots')} and ${call('queue')} list the ids; a slot has a trail from two days before its time.`,
    console: 'A slot has a trail from two days before its time.',
  }),
  list_unconfirmed: ({ call }) => ({
    cli: `${call('slots --state unconfirmed')} lists the ids.`,
    api: `${call('slots')} lists the ids, given the state "unconfirmed".`,
    console: '',
  }),
  list_tokens: ({ call }) => ({ cli: `${call('token list')} shows the names.`, api: '', console: '' }),
  read_item_trail: ({ id, call }) => ({
    cli: `${call(`trail ${id}`)} tells why.`,
    api: `${call('trail')} tells why.`,
    console: "The item's trail tells why.",
  }),
  replace_old_form: () => ({
    cli: 'Pass --update to replace it, or put its row back to keep both.',
    api: 'Send "update": true to replace it, or put its row back to keep both.',
    console: 'Replace it, or put its row back to keep both.',
  }),
  accept_sent_edit: () => ({
    cli: 'Pass --update to accept the edit without sending it.',
    api: 'Send "update": true to accept the edit without sending it.',
    console: 'Replace it to accept the edit without sending it.',
  }),
  sync: () => ({
    cli: 'Pass --sync to cancel what has left the file.',
    api: 'Send "sync": true to cancel what has left the file.',
    // The console offers a box to tick.
    console: '',
  }),
  name_encoding: () => ({
    cli: 'name its encoding with --encoding, such as windows-1252, shift_jis or utf-16le.',
    api: 'name its "encoding", such as windows-1252, shift_jis or utf-16le.',
    console: 'choose its encoding.',
  }),
  name_sheet: () => ({
    cli: 'Name each that is meant with --sheet.',
    api: 'Name the "sheet" that is meant.',
    console: 'Choose one.',
  }),
  name_format: () => ({ cli: 'If the file is not a table, give --format.', api: '', console: '' }),
  ignore_column: ({ id }) => ({
    cli: `pass --ignore-column "${id}".`,
    api: 'name it in "ignoreColumn".',
    console: 'leave it out.',
  }),
  name_channel: () => ({
    cli: 'Give "channel" or --channel one of:',
    api: 'Give "channel" one of:',
    console: 'Choose one of:',
  }),
  resume: ({ call }) => ({
    cli: `${call('resume')} restarts it.`,
    mcp: 'A person must resume it.',
    console: 'Resume it first.',
  }),
  release: ({ id, call }) => ({
    cli: `To queue it again, run ${call(`release ${id}`)}.`,
    api: `To queue it again, call ${call('release')} with its id.`,
    console: 'To queue it again, release it.',
  }),
  release_displaced: ({ id, call }) => ({
    cli: `To queue them again, run ${call(`release ${id}`)}.`,
    api: `To queue them again, call ${call('release')} with their "ids".`,
    console: 'To queue them again, release them.',
  }),
  give_a_slot: ({ id, call }) => ({
    cli: `${call(`move ${id} --at TIME`)} pins it, or cancel it if its day has passed.`,
    api: `${call('move')} pins it, given "at". Or cancel it, if its day has passed.`,
    console: 'Pin it, or cancel it if its day has passed.',
  }),
  use_add: ({ call }) => ({
    cli: `To give one yourself, use ${call('add')}.`,
    console: 'To give one yourself, add it to the queue.',
  }),
  queue_instead: () => ({ cli: 'Queue this with `add`.', console: 'Add this to the queue instead.' }),
  use_swap: ({ call }) => ({
    cli: `"replaces" is for ${call('swap')}. Use that, or remove the field.`,
    console: 'Only a swap replaces an item.',
  }),
  use_move: () => ({
    cli: 'To change when it goes out, use `move`.',
    console: 'To change when it goes out, choose “Pin or reschedule”.',
  }),
  choose_one_place: () => ({
    cli: 'Say where to move it, with one of --at, --planned-for, --reserve, --open, --before and --after, or --top or --bottom.',
    api: 'Say where to move it, with one of "at", "plannedFor", "reserve", "open", "before" and "after", or "top" or "bottom".',
    console: 'Say where to move it.',
  }),
  drop_time: ({ name }) => ({
    cli: 'Add --open to drop the time.',
    api: 'Add "open": true to drop the time.',
    console: `To drop the time, choose ${name('open')}.`,
  }),
  move_first: () => ({
    cli: 'First `move` it, with --at or --open.',
    api: 'First `move` it, with "at" or "open".',
    console: 'First change its time.',
  }),
  drop_next: () => ({
    cli: '--next chooses the time, so it cannot go with "at", "plannedFor" or "reserve".',
    api: '"next" chooses the time, so it cannot go with "at", "plannedFor" or "reserve".',
    console: 'It takes the next slot, so it cannot have a time of its own.',
  }),
  pin: () => ({ cli: 'Use --at instead.', api: 'Use "at" instead.', console: 'Pin it instead.' }),
  update: () => ({
    cli: 'Pass --update, or give it another id.',
    api: 'Send "update": true, or give it another id.',
    console: 'Edit that item instead.',
    upload: 'Replace it, or give the row another id.',
  }),
  update_picture: () => ({
    cli: 'Rename the picture to queue it as well, or pass --update to replace an unsent one.',
    api: 'Send "update": true to replace an unsent one.',
    console: 'Edit that item instead.',
  }),
  edit_file: () => ({
    cli: 'Edit the file, and import it with --update.',
    api: 'Edit the file, and import it again as an update.',
    console: 'Edit the file, and import it again as an update.',
  }),
  say_if_published: () => ({
    cli: 'Import it with --as-history if so, or with --as-new to queue it.',
    api: 'Send "as": "history" if so, or "as": "new" to queue it.',
    console: '',
  }),
  mend_feed: ({ call }) => ({
    cli: `Check its "url" in the settings. It is still tried, and ${call('feeds')} shows how that goes.`,
    console: 'Check its address in the settings. It is still tried.',
  }),
  take_left_entries: ({ call }) => ({
    cli: `${call('feeds')} lists them, and ${call('import URL --as-new')} tries the whole feed again.`,
    api: `${call('feeds')} lists them, and ${call('add')} queues any that should go out.`,
    console: 'Add any that should go out.',
  }),
  give_date_order: () => ({
    cli: 'Write the year first, or import with --date-order dmy or --date-order mdy.',
    api: 'Write the year first.',
    console: 'Write the year first.',
    upload: 'Choose how dates are written.',
  }),
  change_date_order: () => ({
    cli: 'Correct it, or change --date-order.',
    api: 'Correct it.',
    console: 'Correct it.',
  }),
} satisfies Record<string, Advice>;
